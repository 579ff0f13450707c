"""Sends IDENTIFY through libftdi, which shares no code with nqhost or with the virtual board.

Usage: ftdi_client.py PRODUCT_ID CHANNEL BAUD. Exits with 0 if the design answers, else with 1.
"""

import ctypes
import sys
import zlib

IDENTIFY, IDENTITY = b"\x81\x00\x07\x00\xff", b"\xc0\x01\x07\x00"

product, channel, baud = (int(argument, 0) for argument in sys.argv[1:])
ftdi = ctypes.CDLL("libftdi1.so.2")
ftdi.ftdi_new.restype = ctypes.c_void_p
context = ctypes.c_void_p(ftdi.ftdi_new())
command = IDENTIFY + bytes(zlib.crc32(IDENTIFY) >> 7 * septet & 0x7F for septet in range(5))
if (
    ftdi.ftdi_set_interface(context, channel) != 0
    or ftdi.ftdi_usb_open(context, 0x0403, product) != 0
    or ftdi.ftdi_set_baudrate(context, baud) != 0
    or ftdi.ftdi_write_data(context, command, len(command)) != len(command)
):
    sys.exit(2)

# Each read lasts one period of the latency timer, in the board's time.
received, buffer = b"", ctypes.create_string_buffer(64)
for _ in range(4):
    size = ftdi.ftdi_read_data(context, buffer, len(buffer))
    received += buffer.raw[: max(size, 0)]
sys.exit(0 if IDENTITY in received else 1)
