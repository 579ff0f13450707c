FAMILY := ice40
CHIP := --hx8k --package ct256
CONSTRAINTS := constraints/hx8k-breakout.pcf
OSCILLATOR_MHZ := 12
BRIDGE := ft2232h
LOAD_DEFAULT := -b ice40_generic -m
LOAD_FLASH := -b ice40_generic

# width : engines : MHz : look-ahead rows : seed
FITS := 20:6:138:6:3 23:5:126:6:1 27:4:132:6:1 32:3:120:6:1
# The row masks' columns past 16 go to flip-flops, which frees block RAM for one more engine.
BOARD_PARAMETERS = FLOP_MASK_BITS=$(if $(filter 20 23,$(WIDTH)),$(shell expr $(WIDTH) - 16),0)
