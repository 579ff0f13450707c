// On every one of the 65536 masked 4 x 4 boards, an engine ends in time, within a six-entry stack,
// having found each allowed solution exactly once.
module engine_proof (
    input wire        clk_i,
    input wire [15:0] board_i
);
    localparam START = 20, DEADLINE = 90;

    reg [ 6:0] time_q = 0;
    reg [15:0] board_q;
    reg [ 1:0] found_q = 0;
    wire solution, active, overflow;
    wire start = time_q == START;

    nq_engine #(.WIDTH(4), .LOOKAHEAD(2), .STACK_BITS(3)) engine (
        .clk_i(clk_i), .rst_i(time_q < START), .store_i(time_q < START), .start_i(start),
        .row_i(start ? 5'd3 : {3'd0, time_q[1:0]}),
        .mask_i(start ? 4'd0 : board_q[4*time_q[1:0]+:4]),
        .solution_o(solution), .active_o(active), .overflow_o(overflow)
    );

    always @(posedge clk_i) begin
        if (time_q == 0) board_q <= board_i;
        if (time_q != DEADLINE) time_q <= time_q + 1'b1;
        if (time_q > START && solution) found_q <= found_q + 1'b1;
    end

    wire [1:0] allowed = {1'b0, &(board_q | ~16'h2814)} + {1'b0, &(board_q | ~16'h4182)};

    always @*
        if (time_q > START) begin
            assert (!overflow && found_q <= allowed);
            assert (active || found_q == allowed);
            assert (!active || time_q != DEADLINE);
        end

    goal goal (.reached_i(found_q == 2 && !active));
endmodule
