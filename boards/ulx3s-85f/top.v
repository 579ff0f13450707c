module board (
    input  wire       clock_i,
    input  wire       rx_i,
    output wire       tx_o,
    output wire [2:0] led_o,    // D0: running; D1: a host has been in touch; D2: counting
    // Some ESP32 firmware loads its own design over ours if its GPIO0 stays low. GPIO0 and EN moved
    // between board revisions, so all three pins are only pulled up, which fights no driver.
    input  wire [2:0] wifi_i
);
    wire clk, locked, rst;
    wire unused_wifi = ^wifi_i;

    pll pll (.clock_in(clock_i), .clock_out(clk), .locked(locked));
    nq_lock_reset reset (.clk_i(clk), .locked_i(locked), .rst_o(rst));
    nq_top top (
        .clk_i(clk), .rst_i(rst), .rx_i(rx_i), .tx_o(tx_o), .busy_o(led_o[2]), .linked_o(led_o[1])
    );

    assign led_o[0] = !rst;
endmodule
