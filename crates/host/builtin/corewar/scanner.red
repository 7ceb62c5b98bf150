;redcode-94
;name Scanner
;author arena
;strategy Compares pairs of cells until one differs, stuns the core with SPL from there on,
;strategy and then clears it with DAT. That is what beats paper.
;assert 1

gap     equ 7
skip    equ past - pair         ; a bomb that lands on `pair` sends the sweep past this warrior

        dat  0, 0
pair    dat  120 + gap, 120
stride  dat  2 * gap, 2 * gap
scan    add  stride, pair
        sne  *pair, @pair
        djn  scan, #550         ; gives up before it would find itself
        sub  #2 * gap, pair
        mov.a #stun - pair, pair
sweep   spl  #0, #0
        mov  *pair, >pair       ; a bomb on `pair` also chooses the next bomb
        mov  *pair, >pair
        jmp  -2
stun    spl  #kill - pair, skip
kill    dat  kill - pair, skip
past    dat  0, 0

        end  scan
