// Presents a bridge to other programs as a USB device, by answering usbfs calls through umockdev.
// Those arrive on umockdev's thread, which only queues transfers; `service` carries them out.
#ifndef NQ_USB_PORT_H
#define NQ_USB_PORT_H

#include "usb/descriptors.h"

#include <umockdev.h>

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>

class UsbPort {
  public:
    struct Record {
        long claims = 0, vendor_requests = 0, bytes_written = 0;
        bool has_kernel_driver = true;
    };

    bool is_denied = false; // to users without the udev rule
    bool is_busy = false;   // claimed by another program

    UsbPort(UMockdevTestbed *owner, int number, Nameplate plate, Bridge &wired_bridge);
    void plug();
    void unplug();
    void service();
    Record record();

  private:
    struct Urb;
    struct Client {
        std::list<std::shared_ptr<Urb>> pending, done;
        unsigned claimed = 0; // a bit for each interface
        bool just_reaped = false;
    };

    UMockdevTestbed *testbed;
    const int port;
    const Nameplate nameplate;
    Bridge &bridge;
    Bridge other_channel; // never receives anything
    int plugs = 0;

    std::mutex mutex;
    std::condition_variable_any completed;
    std::string node; // empty while unplugged
    std::map<UMockdevIoctlClient *, Client> clients;
    unsigned detached = 0; // interfaces without the kernel's driver
    Record so_far;

    std::string device_path() const;
    static gboolean on_ioctl(UMockdevIoctlBase *, UMockdevIoctlClient *caller, UsbPort *self);
    static void on_close(gpointer port, GObject *caller);

    // These return 0 or an errno.
    int ioctl(UMockdevIoctlClient *caller);
    int claim(Client &client, unsigned interface);
    int submit(Client &client, UMockdevIoctlData *argument);
    int reap(Client &client, UMockdevIoctlData *argument, bool is_present);
    int discard(Client &client, UMockdevIoctlData *argument);
    int name_driver(UMockdevIoctlData *argument) const;
    int bind_driver(UMockdevIoctlData *argument);
    bool is_claimed(unsigned interface) const;

    // These return true once the transfer is complete.
    bool control(Urb &urb);
    bool bulk_in(Urb &urb);
    bool bulk_out(Urb &urb);
};

#endif
