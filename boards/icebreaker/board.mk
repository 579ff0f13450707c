FAMILY := ice40
CHIP := --up5k --package sg48
CONSTRAINTS := constraints/icebreaker.pcf
SITES := constraints/ice40-up5k.sites
OSCILLATOR_MHZ := 12
# The clock pin is the PLL's own pad.
PLL_PARAMETERS := PAD=1
BRIDGE := ft2232h
USB_PRODUCT := iCEBreaker
# The FPGA's SRAM is not wired to the bridge, so the design always goes to flash.
LOAD_DEFAULT := -b ice40_generic
LOAD_FLASH := -b ice40_generic
FASTEST_MHZ := 78

# width : engines : MHz : seed, then any variables that hold at that width
colour_FITS := 20:3:78:4:FASTEST_MHZ=80:DELAY_RAM_BITS=32:COUNT_BITS=28
prefix_FITS := 20:5:60:1 23:4:54:1 27:3:51:1 32:3:45:1
