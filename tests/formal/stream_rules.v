// An offered byte stays, unchanged, until it is taken.
module stream_rules (
    input wire       clk_i,
    input wire       rst_i,
    input wire       valid_i,
    input wire       ready_i,
    input wire [7:0] data_i
);
    reg       waiting_q = 0;
    reg [7:0] data_q;

    always @(posedge clk_i) {waiting_q, data_q} <= {valid_i && !ready_i && !rst_i, data_i};

    always @* if (waiting_q) assert (valid_i && data_i == data_q);
endmodule
