// The host's transport in virtual time: a USB bus that serves a bridge once in each frame.
#ifndef NQ_BUS_H
#define NQ_BUS_H

#include "cable/bridge.h"
#include "model/rehearsal.h"

#include <functional>

class Bus : public sc_core::sc_module {
  public:
    struct Transport : nq_transport {
        Bus *bus;
    } transport = {};
    long bytes_written = 0;
    std::function<void()> before_read;

    Bus(const sc_core::sc_module_name &name, Bridge &wired_bridge);

  private:
    SC_HAS_PROCESS(Bus);
    Bridge &bridge;
    Bytes written, arrived;
    sc_core::sc_event has_written, has_arrived;

    void serve();
    size_t read(uint8_t *bytes, size_t room, double timeout);
};

#endif
