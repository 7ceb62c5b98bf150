;redcode-94
;name Imp
;author arena
;strategy A ring of three imps, each of which writes the next one's instruction.
;strategy It is hard to kill, and rarely wins.
;assert CORESIZE % 3 == 2

arm     equ (CORESIZE + 1) / 3  ; three of these make one step forward

        spl  third
        spl  second
        jmp  imp
second  jmp  imp + arm
third   nop  0                  ; waits, so that the three run in ring order
        jmp  imp + 2 * arm
imp     mov.i #0, arm
