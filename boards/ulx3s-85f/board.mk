FAMILY := ecp5
CHIP := --85k --package CABGA381 --speed 6
CONSTRAINTS := constraints/ulx3s.lpf
RAM_SITES := constraints/lfe5u-85f.rams
OSCILLATOR_MHZ := 25
BRIDGE := ft231x
LOAD_DEFAULT := -b ulx3s
LOAD_FLASH := -b ulx3s -f

# width : engines : MHz : look-ahead rows : seed
FITS := 20:96:150:5:1 23:88:135:5:1 27:68:140:6:1 32:60:135:6:1
