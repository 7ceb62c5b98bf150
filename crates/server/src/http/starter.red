;redcode-94
;assert 1

; A bomber. It moves its aim on by four cells, drops a DAT there, and goes round again.
; A process that runs into a DAT dies. Try another step, or a bomb of your own.

step    equ 4

        org aim
aim     add #step, bomb
        mov bomb, @bomb
        jmp aim
bomb    dat #0, #0
        end
