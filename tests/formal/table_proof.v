// An entry of the table holds exactly the additions to it since it was cleared, however closely they
// follow each other and whatever happens to the other entry. If it wraps, overflow_o says so.
// This holds for both latencies of the RAM.
module table_proof (
    input wire clk_i,
    input wire add_i,
    input wire address_i,
    input wire clear_i,
    input wire clear_address_i
);
    // The solver chooses what the RAM and the pipeline hold at first. Entry 1 is watched.
    reg [2:0] age_q = 0;
    wire settled = &age_q;
    wire add = settled && add_i, clear = settled && clear_i;
    always @(posedge clk_i) if (!settled) age_q <= age_q + 1'b1;

    wire [2:1] reached;
    genvar latency;
    generate
        for (latency = 1; latency <= 2; latency = latency + 1) begin : rams
            localparam LATE = latency + 2;
            wire [3:0] entry;
            wire active, overflow;

            // The count follows the additions as late as the table does. That helps the solver.
            reg [LATE:0] adds_q = 0, reads_q = 0;
            reg [4:0] count_q = 0;  // stops at 16
            reg known_q = 0, was_active_q = 0, had_burst_q = 0;
            wire at_rest = !active && !was_active_q;
            wire clears = clear && at_rest && !add;

            nq_tally_table #(.ADDRESS_BITS(1), .ENTRY_BITS(4), .RAM_LATENCY(latency)) tallies (
                .clk_i(clk_i), .add_i(add), .address_i(address_i), .entry_o(entry), .clear_i(clears),
                .clear_address_i(clear_address_i), .active_o(active), .overflow_o(overflow)
            );

            always @(posedge clk_i) begin
                was_active_q <= active;
                adds_q       <= {adds_q[LATE-1:0], add && address_i};
                reads_q      <= {reads_q[LATE-1:0], at_rest && address_i && !add};
                if (adds_q[LATE] && !count_q[4]) count_q <= count_q + 1'b1;
                if (&adds_q) had_burst_q <= 1'b1;
                if (overflow) known_q <= 1'b0;
                if (clears && clear_address_i) {count_q, adds_q, reads_q} <= 0;
                if (clears && clear_address_i) known_q <= 1'b1;
            end

            always @* if (known_q && reads_q[LATE]) assert ({1'b0, entry} == count_q);
            assign reached[latency] = known_q && reads_q[LATE] && entry == 15 && had_burst_q;
        end
    endgenerate

    goal goal (.reached_i(&reached));
endmodule
