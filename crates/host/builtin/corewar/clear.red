;redcode-lp
;name Clear
;author arena
;strategy With few processes a SPL stuns nobody, so this wipes the core with DAT alone.
;strategy It runs in two places, and either half can finish the job.
;assert 1

away    equ 3900

start   mov  <from, {to         ; copies the wiper, last line first
        djn  start, #past - pointer
        spl  wiper + away
        jmp  wiper
from    dat  0, past
to      dat  past + away, 0

pointer dat  0, 300
        dat  0, 0
wiper   spl  #0, #0
        mov  bomb, >pointer
        djn.f -1, >pointer      ; spoils the cells between the bombs
bomb    dat  <2667, past - pointer + 2  ; on `pointer`, it skips this wiper
past    end  start
