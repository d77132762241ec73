; The DOS side of each comparison: sends COUNT bytes on COM1 at BAUD, and then halts.

COM1    equ 3F8h
THR     equ COM1
DLL     equ COM1
LCR     equ COM1 + 3
MCR     equ COM1 + 4
LSR     equ COM1 + 5

        org 100h
        mov dx, LCR
        mov al, 80h             ; DLAB
        out dx, al
        mov dx, DLL
        mov ax, 115200 / BAUD
        out dx, al
        inc dx
        mov al, ah
        out dx, al
        mov dx, LCR
        mov al, 03h             ; 8N1
        out dx, al
        mov dx, MCR             ; The same bits are DTR and RTS.
        out dx, al

        mov cx, COUNT
next:   mov dx, LSR
busy:   in al, dx
        test al, 20h            ; THRE
        jz busy
        mov dx, THR
        mov al, 'U'
        out dx, al
        loop next

rest:   hlt
        jmp rest
