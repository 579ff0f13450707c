# The i9 v7.2 module on Muse Lab's extension board, whose DAPLink is both programmer and bridge.
FAMILY := ecp5
CHIP := --45k --package CABGA381 --speed 6
CONSTRAINTS := constraints/colorlight-i9.lpf
SITES := constraints/lfe5u-45f.sites
OSCILLATOR_MHZ := 25
BRIDGE := serial
BAUD := 115200
# Many unrelated boards carry a DAPLink, so there is no USB_PRODUCT and this one must be named.
CABLE_ID := 0d28:0204
LOAD_DEFAULT := -b colorlight-i9
# The flash may be write-protected as shipped.
LOAD_FLASH := -b colorlight-i9 -f --unprotect-flash

# width : engines : MHz : seed, then any variables that hold at that width
colour_FITS := 20:27:229.167:1:FASTEST_MHZ=230:SWEEPS=3000
