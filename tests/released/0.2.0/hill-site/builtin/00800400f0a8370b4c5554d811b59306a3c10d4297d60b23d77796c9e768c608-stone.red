;redcode-94
;name Stone
;author arena
;strategy Drops a bomb on every fifth cell, in an order that finds long warriors early.
;strategy One of the cells that it hits is its own bomb, so it never hurts itself.
;assert CORESIZE % 5 == 0

step    equ 2365

start   spl  #0, <-30           ; extra processes outlive a stray hit
throw   mov  bomb, bomb + step
        add  #step, throw
        jmp  throw, <-32        ; the decrement stops an imp
bomb    dat  >-1, >1

        end  start
