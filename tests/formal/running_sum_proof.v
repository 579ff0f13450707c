// From any count, two steps in a row end in their exact sum, or else wraps_o says so. The sizes are
// those of both designs at width 28, whose counts no simulation could fill.
module running_sum_proof (
    input wire        clk_i,
    input wire [41:0] first_i,
    input wire [15:0] step_i
);
    // The carries run out, the count is loaded, it takes its steps, and its carries run out again.
    localparam LOAD = 2, END = LOAD + 14;
    reg [4:0] age_q = 0;
    always @(posedge clk_i) if (age_q != END) age_q <= age_q + 1'b1;

    wire [1:0] reached;
    genvar colour;
    generate
        for (colour = 0; colour <= 1; colour = colour + 1) begin : designs
            localparam BITS = colour ? 42 : 35, STEP_BITS = colour ? 16 : 1;
            wire [STEP_BITS-1:0] step = age_q > LOAD && age_q <= LOAD + 2 ? step_i[STEP_BITS-1:0] : 0;
            wire [BITS-1:0] toggles;
            wire carrying, wraps;
            reg [BITS-1:0] count_q = 0;
            reg [BITS:0] exact_q = 0;
            reg wrapped_q = 0;

            nq_running_sum #(.COUNT_BITS(BITS), .STEP_BITS(STEP_BITS)) sum (
                .clk_i(clk_i), .step_i(step), .count_i(count_q), .toggles_o(toggles),
                .carrying_o(carrying), .wraps_o(wraps)
            );

            always @(posedge clk_i)
                if (age_q == LOAD) {count_q, exact_q} <= {first_i[BITS-1:0], 1'b0, first_i[BITS-1:0]};
                else if (age_q > LOAD) begin
                    count_q <= count_q ^ toggles;
                    exact_q <= exact_q + {{BITS + 1 - STEP_BITS{1'b0}}, step};
                    if (wraps) wrapped_q <= 1'b1;
                end

            always @* begin
                if (!carrying && age_q > LOAD) assert ({wrapped_q, count_q} == exact_q);
                if (age_q == END) assert (!carrying);
            end

            assign reached[colour] = wrapped_q;
        end
    endgenerate

    goal goal (.reached_i(&reached));
endmodule
