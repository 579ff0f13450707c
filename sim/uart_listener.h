// Turns the level of a design's TX pin, seen once per clock, into bytes.
#ifndef NQ_UART_LISTENER_H
#define NQ_UART_LISTENER_H

#include <cstdint>
#include <optional>
#include <utility>

class UartListener {
  public:
    explicit UartListener(double bit_clocks) : clocks_per_bit(bit_clocks) {}

    std::optional<uint8_t> sample(bool level) {
        if (heard == 0) {
            heard = level ? 0 : 0x200;
            countdown = 1.5 * clocks_per_bit - 1;
        } else if (--countdown <= 0) {
            countdown += clocks_per_bit;
            heard = heard >> 1U | level << 9U;
            if (heard & 1U)
                return std::exchange(heard, 0) >> 1U;
        }
        return std::nullopt;
    }

  private:
    double clocks_per_bit;
    double countdown = 0;
    unsigned heard = 0; // a leading one, then the bits so far; 0 between bytes
};

#endif
