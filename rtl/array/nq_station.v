// An engine's mailbox on the two chains: loads its job, adds up its result and reports.
// One shift register serves for loading, counting and reporting, never for two at once.
// Reporting rotates it by its whole length, so a result can be read any number of times.
module nq_station #(
    parameter WORD_BITS  = 28,
    parameter COUNT_BITS = 28,  // at most WORD_BITS
    parameter STEP_BITS  = 1    // of what the engine adds in one clock; at most COUNT_BITS
) (
    input  wire                 clk_i,
    input  wire                 abort_i,
    output reg                  abort_o,
    input  wire [          3:0] job_link_i,
    output wire [          3:0] job_link_o,
    input  wire [          3:0] report_link_i,
    output wire [          3:0] report_link_o,
    input  wire                 busy_i,            // a station before this one has work to do
    output reg                  busy_o,
    // To and from the engine.
    output reg                  engine_rst_o,
    output wire                 engine_load_o,     // each bit of the job after its tag
    output wire                 engine_bit_o,
    output reg                  engine_store_o,    // each word of it but the last
    output reg                  engine_start_o,
    output reg  [WORD_BITS-1:0] word_o,
    input  wire [STEP_BITS-1:0] engine_step_i,
    input  wire                 engine_active_i,
    input  wire                 engine_overflow_i
);
    `include "nq_chains.vh"

    localparam [1:0] EMPTY = 2'd0, BUSY = 2'd1, DONE = 2'd2, OVERFLOW = 2'd3;

    reg [1:0] state_q;
    reg [6:0] tag_q;
    reg loading_q, reporting_q;
    reg due_q;  // the host has yet to hear of the state
    reg failed_q, settled_q;

    // Operations are decoded on the way in and carried out a clock later, on the way out.
    reg shift_tag_q, shift_word_q, claim_q, commit_q;
    wire job_selected, report_selected;
    wire [2:0] job_operation = job_link_i[3:1];
    wire [2:0] report_operation = report_link_i[3:1];
    wire job_bit = job_link_o[0];
    wire busy = state_q == BUSY;

    assign {engine_load_o, engine_bit_o} = {shift_word_q && loading_q, job_bit};

    wire start = commit_q && job_bit && loading_q;
    wire open = (report_operation == OP_OPEN && report_selected) && (due_q && !loading_q && !claim_q);

    // The chain's own register takes the report's bit while the shift is still a clock away, so
    // the collector leaves a clock between reads.
    // The two low bits of an operation tell the three reads apart. OP_OPEN is answered with a one.
    wire state_bit = state_q[report_link_i[0]] || !reporting_q;
    wire shifted_bit = (report_operation[1] ? word_o[0] : tag_q[0]) || !reporting_q;
    wire report_bit = report_operation[1:0] == OP_READ_STATE[1:0] ? state_bit : shifted_bit;

    nq_chain_tap job_tap (
        .clk_i     (clk_i),
        .link_i    (job_link_i),
        .replace_i (1'b0),
        .bit_i     (1'b0),
        .link_o    (job_link_o),
        .selected_o(job_selected)
    );

    nq_chain_tap report_tap (
        .clk_i     (clk_i),
        .link_i    (report_link_i),
        .replace_i (reporting_q || open),
        .bit_i     (report_bit),
        .link_o    (report_link_o),
        .selected_o(report_selected)
    );

    wire [COUNT_BITS-1:0] toggles;
    wire carrying, wraps;
    reg counting_q;

    nq_running_sum #(
        .COUNT_BITS(COUNT_BITS),
        .STEP_BITS (STEP_BITS)
    ) sum (
        .clk_i     (clk_i),
        .step_i    (engine_step_i),
        .count_i   (word_o[COUNT_BITS-1:0]),
        .toggles_o (toggles),
        .carrying_o(carrying),
        .wraps_o   (wraps)
    );

    always @(posedge clk_i) begin
        if (engine_start_o) word_o <= 0;
        else if (shift_word_q) word_o <= {loading_q ? job_bit : word_o[0], word_o[WORD_BITS-1:1]};
        else word_o[COUNT_BITS-1:0] <= word_o[COUNT_BITS-1:0] ^ toggles;
        failed_q  <= counting_q && (failed_q || wraps || engine_overflow_i);
        settled_q <= counting_q && !engine_active_i && !carrying;
        if (shift_tag_q) tag_q <= {loading_q ? job_bit : tag_q[0], tag_q[6:1]};
    end

    wire finish = counting_q && !reporting_q && (failed_q || settled_q);

    always @(posedge clk_i) begin
        abort_o <= abort_i;
        busy_o <= busy_i || busy || due_q;
        claim_q <= job_operation == OP_OPEN && job_selected;
        commit_q <= job_operation == OP_COMMIT && job_selected;
        engine_store_o <= job_operation == OP_STORE_ROW && loading_q;
        shift_tag_q <= (job_operation == OP_LOAD_TAG && loading_q) ||
            (report_operation == OP_READ_TAG && reporting_q);
        shift_word_q <= (job_operation == OP_LOAD_WORD && loading_q) ||
            (report_operation == OP_READ_COUNT && reporting_q && !busy);
        engine_start_o <= start;
        engine_rst_o <= !start && !busy;
        if (engine_start_o) counting_q <= 1'b1;

        if (job_operation == OP_SELECT || commit_q) loading_q <= 1'b0;
        if (claim_q && !busy && !reporting_q) begin
            loading_q <= 1'b1;
            state_q   <= EMPTY;
            due_q     <= 1'b1;
        end
        if (commit_q && !job_bit) due_q <= 1'b1;
        if (start) state_q <= BUSY;
        if (finish) begin
            state_q    <= failed_q ? OVERFLOW : DONE;
            counting_q <= 1'b0;
            due_q      <= 1'b1;
        end

        // After the above, because the report will show whatever changes at this edge.
        if (report_operation == OP_SELECT) reporting_q <= 1'b0;
        if (open) begin
            reporting_q <= 1'b1;
            due_q       <= 1'b0;
        end

        if (abort_o) begin
            state_q     <= EMPTY;
            counting_q  <= 1'b0;
            loading_q   <= 1'b0;
            reporting_q <= 1'b0;
            due_q       <= 1'b0;
        end
    end
endmodule
