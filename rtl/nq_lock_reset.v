// Holds the design in reset from configuration until the PLL has locked, and whenever it unlocks.
module nq_lock_reset (
    input  wire clk_i,
    input  wire locked_i,  // asynchronous
    output wire rst_o
);
    reg [3:0] locked_q = 0;

    always @(posedge clk_i) locked_q <= {locked_q[2:0], locked_i};

    assign rst_o = !locked_q[3];
endmodule
