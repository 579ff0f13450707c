#include "usb/descriptors.h"

#include <linux/usb/ch9.h>

namespace {

enum { LANGUAGES, MANUFACTURER, PRODUCT, SERIAL };

template <typename Descriptor>
void append(Bytes &bytes, Descriptor descriptor, int type, int size) {
    descriptor.bLength = size;
    descriptor.bDescriptorType = type;
    const auto *start = reinterpret_cast<const uint8_t *>(&descriptor);
    bytes.insert(bytes.end(), start, start + size);
}

void append_interface(Bytes &bytes, const Chip &chip, int number) {
    usb_interface_descriptor interface = {};
    interface.bInterfaceNumber = number;
    interface.bNumEndpoints = 2;
    interface.bInterfaceClass = USB_CLASS_VENDOR_SPEC;
    append(bytes, interface, USB_DT_INTERFACE, USB_DT_INTERFACE_SIZE);
    for (int address : {in_endpoint(number), out_endpoint(number)}) {
        usb_endpoint_descriptor endpoint = {};
        endpoint.bEndpointAddress = address;
        endpoint.bmAttributes = USB_ENDPOINT_XFER_BULK;
        endpoint.wMaxPacketSize = htole16(chip.packet_size);
        append(bytes, endpoint, USB_DT_ENDPOINT, USB_DT_ENDPOINT_SIZE);
    }
}

} // namespace

Bytes usb_descriptors(const Nameplate &nameplate) {
    const Chip &chip = nameplate.chip;
    usb_device_descriptor device = {};
    device.bcdUSB = htole16(0x0200);
    device.bMaxPacketSize0 = chip.is_high_speed ? 64 : 8;
    device.idVendor = htole16(0x0403);
    device.idProduct = htole16(chip.product_id);
    device.bcdDevice = htole16(chip.release);
    device.iManufacturer = MANUFACTURER;
    device.iProduct = PRODUCT;
    device.iSerialNumber = nameplate.serial.empty() ? 0 : SERIAL;
    device.bNumConfigurations = 1;

    Bytes interfaces;
    for (int number = 0; number < chip.channels; number++)
        append_interface(interfaces, chip, number);
    usb_config_descriptor configuration = {};
    configuration.wTotalLength = htole16(USB_DT_CONFIG_SIZE + interfaces.size());
    configuration.bNumInterfaces = chip.channels;
    configuration.bConfigurationValue = 1;
    configuration.bmAttributes = USB_CONFIG_ATT_ONE;

    Bytes bytes;
    append(bytes, device, USB_DT_DEVICE, USB_DT_DEVICE_SIZE);
    append(bytes, configuration, USB_DT_CONFIG, USB_DT_CONFIG_SIZE);
    bytes.insert(bytes.end(), interfaces.begin(), interfaces.end());
    return bytes;
}

Bytes usb_string(const Nameplate &nameplate, int index) {
    if (index == LANGUAGES)
        return {4, USB_DT_STRING, 0x09, 0x04};
    if (index > SERIAL)
        return {};
    const std::string texts[] = {"", "FTDI", nameplate.product, nameplate.serial};
    Bytes bytes = {0, USB_DT_STRING};
    for (unsigned char letter : texts[index].substr(0, 126))
        bytes.insert(bytes.end(), {letter, 0});
    bytes[0] = bytes.size();
    return bytes;
}
