FAMILY := ice40
CHIP := --hx8k --package ct256
CONSTRAINTS := constraints/hx8k-breakout.pcf
SITES := constraints/ice40-hx8k.sites
OSCILLATOR_MHZ := 12
BRIDGE := ft2232h
LOAD_DEFAULT := -b ice40_generic -m
LOAD_FLASH := -b ice40_generic

# width : engines : MHz : seed, then any variables that hold at that width
colour_FITS := 20:4:189:5:FASTEST_MHZ=199
# FLOP_MASK_BITS moves the columns past 16 to flip-flops, which frees block RAM for one more engine.
prefix_FITS := 20:6:138:3:LOOKAHEAD=6:FLOP_MASK_BITS=4 23:5:126:1:LOOKAHEAD=6:FLOP_MASK_BITS=7 \
	27:4:132:1:LOOKAHEAD=6 32:3:120:1:LOOKAHEAD=6
