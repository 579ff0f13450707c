FAMILY := ice40
CHIP := --hx8k --package ct256
CONSTRAINTS := constraints/hx8k-breakout.pcf
OSCILLATOR_MHZ := 12
BRIDGE := ft2232h
LOAD_DEFAULT := -b ice40_generic -m
LOAD_FLASH := -b ice40_generic

# widest N : engines : MHz : look-ahead rows : seed
FITS := 20:6:138:6:3 32:3:105:6:1
# Columns 16 to 19 of the row masks go to flip-flops, which frees block RAM for a sixth engine.
BOARD_PARAMETERS = FLOP_MASK_BITS=$(if $(filter 17 18 19 20,$(N)),$(shell expr $(N) - 16),0)
