// What an FTDI chip says about itself on USB.
#ifndef NQ_DESCRIPTORS_H
#define NQ_DESCRIPTORS_H

#include "cable/bridge.h"

#include <string>

struct Nameplate {
    Chip chip;
    std::string product, serial;
};

// The device descriptor followed by the configuration, as in sysfs.
Bytes usb_descriptors(const Nameplate &nameplate);

// Empty if there is no such string.
Bytes usb_string(const Nameplate &nameplate, int index);

inline int in_endpoint(int interface) {
    return 0x81 + 2 * interface;
}

inline int out_endpoint(int interface) {
    return 0x02 + 2 * interface;
}

#endif
