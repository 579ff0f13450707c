FAMILY := ecp5
CHIP := --85k --package CABGA381 --speed 6
CONSTRAINTS := constraints/ulx3s.lpf
SITES := constraints/lfe5u-85f.sites
OSCILLATOR_MHZ := 25
BRIDGE := ft231x
USB_PRODUCT := ULX3S FPGA
LOAD_DEFAULT := -b ulx3s
LOAD_FLASH := -b ulx3s -f

# width : engines : MHz : seed, then any variables that hold at that width
colour_FITS := 20:52:233.333:1:FASTEST_MHZ=251 27:34:225:1 \
	28:29:229.167:2:FASTEST_MHZ=228:SWEEPS=9000 30:17:208.333:1
prefix_FITS := 20:96:150:1 23:88:135:1 27:68:140:1:LOOKAHEAD=6 32:60:135:1:LOOKAHEAD=6
