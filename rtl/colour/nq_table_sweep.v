// Clears the table between units, one entry per clock. With a spare table it clears that while
// white still reads the other, and the two change places when the next black search starts.
// It stops early on a board that is too small to use all of the index.
module nq_table_sweep #(
    parameter INDEX_BITS  = 8,
    parameter SPARE_TABLE = 1
) (
    input  wire                  clk_i,
    input  wire                  rst_i,
    input  wire [INDEX_BITS-1:0] last_index_i,  // one less than a power of two, and at least 3
    input  wire                  drained_i,     // a search has ended, and the next one waits
    output reg                   switch_o,      // the next search starts
    output reg                   white_o,       // the colour of the search
    output reg                   half_o,        // with a spare table, the one in use
    output reg                   clear_o,
    output reg  [INDEX_BITS-1:0] index_o
);
    reg clean_q, last_q;

    wire [INDEX_BITS-1:0] ones = index_o | ~last_index_i;

    // Spelt out, as a sum would take a carry chain, which is hard to place well.
    wire [INDEX_BITS-1:0] toggles;
    assign toggles[0] = 1'b1;

    genvar i;
    generate
        for (i = 1; i < INDEX_BITS; i = i + 1) begin : count
            assign toggles[i] = &index_o[i-1:0];
        end
    endgenerate

    always @(posedge clk_i) begin
        index_o  <= clear_o ? index_o ^ toggles : 0;
        last_q   <= clear_o && &ones[INDEX_BITS-1:1] && !ones[0];
        clear_o  <= white_o && !clean_q && !last_q && (SPARE_TABLE != 0 || drained_i);
        switch_o <= drained_i && !switch_o && (!white_o || clean_q);

        if (last_q) clean_q <= 1'b1;
        if (switch_o) {white_o, half_o, clean_q} <= {!white_o, half_o ^ white_o, 1'b0};
        if (rst_i) {white_o, half_o, clean_q, clear_o, switch_o} <= 5'b10000;
    end
endmodule
