// Delays a word by two to four clocks. From three, its low bits can wait in a block RAM instead of
// in flip-flops, for a chip that has RAM to spare but no logic cells.
module nq_delay #(
    parameter DATA_BITS = 38,
    parameter RAM_BITS  = 0,  // fewer than DATA_BITS
    parameter CLOCKS    = 3
) (
    input  wire                 clk_i,
    input  wire [DATA_BITS-1:0] data_i,
    output wire [DATA_BITS-1:0] data_o
);
    localparam FLOP_BITS = DATA_BITS - RAM_BITS;

    reg [CLOCKS*FLOP_BITS-1:0] line_q;
    always @(posedge clk_i) line_q <= {line_q[(CLOCKS-1)*FLOP_BITS-1:0], data_i[DATA_BITS-1:RAM_BITS]};
    assign data_o[DATA_BITS-1:RAM_BITS] = line_q[CLOCKS*FLOP_BITS-1-:FLOP_BITS];

    generate
        if (RAM_BITS > 0) begin : in_ram
            (* ram_style = "block", no_rw_check *)
            reg [RAM_BITS-1:0] ram[0:3];
            reg [RAM_BITS-1:0] ram_q;
            reg [1:0] place_q;  // goes round all four places from any start

            wire [1:0] next_place = {place_q[0], !place_q[1]};

            always @(posedge clk_i) begin
                place_q      <= next_place;
                ram[place_q] <= data_i[RAM_BITS-1:0];
                ram_q        <= ram[CLOCKS==3 ? ~place_q : next_place];
            end
            assign data_o[RAM_BITS-1:0] = ram_q;
        end
    endgenerate
endmodule
