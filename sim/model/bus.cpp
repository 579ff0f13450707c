#include "model/bus.h"

#include <algorithm>
#include <cstring>

using namespace sc_core;

namespace {

Bus &bus_of(nq_transport *transport) {
    return *static_cast<Bus::Transport *>(transport)->bus;
}

} // namespace

Bus::Bus(const sc_module_name &name, Bridge &wired_bridge) : sc_module(name), bridge(wired_bridge) {
    snprintf(transport.name, sizeof transport.name, "%s", basename());
    transport.bus = this;
    transport.patience = 3;
    transport.baud = static_cast<int>(bridge.settings.baud);
    transport.reply_buffer = static_cast<int>(bridge.chip.buffer_size);
    transport.connect = [](nq_transport *, nq_error *) { return NQ_OK; };
    transport.disconnect = transport.destroy = [](nq_transport *) {};
    transport.now = virtual_now;
    transport.write = [](nq_transport *self, const uint8_t *bytes, size_t size) {
        Bus &bus = bus_of(self);
        bus.written.insert(bus.written.end(), bytes, bytes + size);
        bus.bytes_written += static_cast<long>(size);
        bus.has_written.notify(SC_ZERO_TIME);
    };
    transport.read = [](nq_transport *self, uint8_t *bytes, size_t *size, double timeout,
                        nq_error *) {
        *size = bus_of(self).read(bytes, *size, timeout);
        return NQ_OK;
    };
    SC_THREAD(serve);
}

size_t Bus::read(uint8_t *bytes, size_t room, double timeout) {
    before_read();
    if (arrived.empty())
        wait(seconds(timeout) + sc_time(1, SC_NS), has_arrived);
    size_t size = std::min(room, arrived.size());
    std::copy_n(arrived.begin(), size, bytes);
    arrived.erase(arrived.begin(), arrived.begin() + static_cast<long>(size));
    return size;
}

// A packet reaches the host at the end of its frame, and the answer misses the next one.
void Bus::serve() {
    const sc_time frame(bridge.chip.is_high_speed ? 125 : 1000, SC_US);
    const sc_time latency(bridge.settings.latency_ms, SC_MS);
    for (;;) {
        size_t size;
        while ((size = std::min(written.size(), bridge.chip.packet_size)) > 0 &&
               bridge.accept_packet(written.data(), size))
            written.erase(written.begin(), written.begin() + static_cast<long>(size));

        Bytes in_flight;
        while (std::optional<Bytes> packet = bridge.next_packet())
            in_flight.insert(in_flight.end(), packet->begin() + Bridge::STATUS_BYTES,
                             packet->end());
        wait(frame);
        arrived.insert(arrived.end(), in_flight.begin(), in_flight.end());
        if (!in_flight.empty())
            has_arrived.notify(SC_ZERO_TIME);

        // Idle frames are skipped, but the latency timer would have run on through them.
        if (in_flight.empty() && written.empty() && !bridge.has_input()) {
            wait(has_written | bridge.received);
            const sc_time &beat = written.empty() ? latency : frame;
            wait(beat - sc_time_stamp() % beat);
        }
    }
}
