;redcode-94
;name Switch
;author arena
;strategy Remembers in p-space whether it played stone or paper, and changes after a loss.
;assert 1

result  equ #0                  ; 0 after a loss
memory  equ #271

start   ldp  result, last
        ldp  memory, choice
last    jmn  keep, #0
        add  #1, choice
keep    mod  #2, choice
        stp.b choice, memory
choice  jmz  stone, #0

        spl  1                  ; four processes, for four cells
        spl  1
paper   spl  @0, 2213
        mov  }paper, >paper
        mov  {paper, <onward
onward  jmp  @0, 1471

        for 40                  ; so that one hit does not spoil both
        dat  0, 0
        rof

stone   add  #3412, throw
throw   mov  bomb, bomb
        jmp  stone
bomb    dat  0, 0

        end  start
