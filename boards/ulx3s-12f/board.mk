# The same circuit board with a smaller FPGA.
include boards/ulx3s-85f/board.mk
TOP := boards/ulx3s-85f/top.v
SITES := constraints/lfe5u-12f.sites
CHIP := --12k --package CABGA381 --speed 6

# width : engines : MHz : seed, then any variables that hold at that width
colour_FITS := 20:8:245.833:1:FASTEST_MHZ=251
prefix_FITS := 20:16:150:1 23:16:150:1 27:10:145:1:LOOKAHEAD=6 32:10:145:1:LOOKAHEAD=6
