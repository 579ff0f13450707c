module board (
    input  wire       clock_i,
    input  wire       rx_i,
    output wire       tx_o,
    output wire [2:0] led_o     // D2: running; D3: a host has been in touch; D4: counting
);
    wire clk, locked, rst;

    pll pll (.clock_in(clock_i), .clock_out(clk), .locked(locked));
    nq_lock_reset reset (.clk_i(clk), .locked_i(locked), .rst_o(rst));
    nq_top top (
        .clk_i(clk), .rst_i(rst), .rx_i(rx_i), .tx_o(tx_o), .busy_o(led_o[2]), .linked_o(led_o[1])
    );

    assign led_o[0] = !rst;
endmodule
