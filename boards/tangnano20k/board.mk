FAMILY := gowin
CHIP := --device GW2AR-LV18QN88C8/I7
DIE := GW2A-18C
CONSTRAINTS := constraints/tangnano20k.cst
OSCILLATOR_MHZ := 27
# A microcontroller imitates an FT2232. Sipeed's examples use it only at this rate.
BRIDGE := ft2232h
BAUD := 115200
USB_PRODUCT := 20K's FRIEND
# Debian 12's openFPGALoader does not know the board by name.
LOAD_DEFAULT := -c ft2232
LOAD_FLASH := -c ft2232 -f

# width : engines : MHz : seed, then any variables that hold at that width
colour_FITS := 20:7:200.571:1:FASTEST_MHZ=235
