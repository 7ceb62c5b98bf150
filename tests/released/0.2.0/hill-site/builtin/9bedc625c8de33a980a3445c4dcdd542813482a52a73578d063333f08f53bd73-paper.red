;redcode-94
;name Paper
;author arena
;strategy Eight processes copy eight cells at once, and start the copy as they write it.
;strategy It soon has more copies than a stone can hit.
;assert 1

        for 3                   ; 2 * 2 * 2 processes, in step
        spl  1
        rof

far     spl  @0, 1811
        mov  }far, >far
near    spl  @0, 3047
        mov  }near, >near
        mov  bomb, >5231
        mov  {near, <last       ; a third copy, written backwards
last    jmp  @0, 677
bomb    dat  <2667, <5334       ; the offsets of a three-point imp
