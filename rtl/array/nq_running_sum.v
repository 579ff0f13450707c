// The arithmetic of a count that takes a step in every clock. The count is in parts, each a clock
// behind the one below, and is whole once no carry is under way. Its register is the caller's.
//
// The parts are short enough for two levels of LUTs. Carry chains would be no smaller, and are hard to
// place well.
module nq_running_sum #(
    parameter COUNT_BITS = 28,
    parameter STEP_BITS  = 1    // at most COUNT_BITS
) (
    input  wire                  clk_i,
    input  wire [ STEP_BITS-1:0] step_i,
    input  wire [COUNT_BITS-1:0] count_i,
    output wire [COUNT_BITS-1:0] toggles_o,   // the bits that change at this clock
    output wire                  carrying_o,
    output wire                  wraps_o
);
    // Parts of three bits take the step, and parts of seven only a carry.
    localparam ADDERS = STEP_BITS == 1 ? 0 : (STEP_BITS + 2) / 3;
    localparam PARTS = ADDERS + (COUNT_BITS - 3 * ADDERS + 6) / 7;

    reg  [PARTS-1:0] carries_q;  // out of each part
    wire [  PARTS:0] increments = {carries_q, STEP_BITS == 1 && step_i[0]};

    genvar part, i;
    generate
        for (part = 0; part < PARTS; part = part + 1) begin : parts
            localparam FIRST = part < ADDERS ? 3 * part : 7 * part - 4 * ADDERS;
            localparam BITS = part == PARTS - 1 ? COUNT_BITS - FIRST : part < ADDERS ? 3 : 7;

            for (i = 0; i < BITS; i = i + 1) begin : bits
                wire step = part < ADDERS && FIRST + i < STEP_BITS && step_i[(FIRST+i)%STEP_BITS];
                wire carry_in, carry_out;
                wire toggle = step != carry_in;

                if (i == 0) assign carry_in = increments[part];
                else assign carry_in = bits[i-1].carry_out;
                if (part < ADDERS) assign carry_out = toggle ? count_i[FIRST+i] : step;
                else assign carry_out = &{count_i[FIRST+:i+1], increments[part]};
                assign toggles_o[FIRST+i] = toggle;
            end

            always @(posedge clk_i) carries_q[part] <= bits[BITS-1].carry_out;
        end
    endgenerate

    assign {carrying_o, wraps_o} = {carries_q != 0, increments[PARTS]};
endmodule
