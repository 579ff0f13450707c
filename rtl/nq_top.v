// The whole accelerator behind a UART (docs/protocol.md), on one clock.
`include "nq_colour_defaults.vh"

module nq_top #(
    parameter COLOUR         = 0,        // the engines: 1 for the colour split, 0 for prefixes
    parameter WIDTH          = 20,       // the largest N: 4 to 32
    parameter ENGINES        = 4,        // 1 to 16383
    parameter CLOCK_KHZ      = 12000,
    parameter BAUD           = 3000000,
    parameter COUNT_BITS     = 7 * ((WIDTH + 11) / 7 + COLOUR),  // up to this default
    parameter STACK_BITS     = 9,        // address bits of each stack: 2 to 10
    parameter RAM_LATENCY    = 1,        // 2 uses the output register of the stack's block RAM
    // For the prefix design.
    parameter LOOKAHEAD      = 5,        // rows; more cost logic and save clocks
    parameter FLOP_MASK_BITS = 0,        // see nq_row_masks
    // For the colour design: see docs/hardware.md.
    parameter TAIL_ROWS      = `NQ_TAIL_ROWS(WIDTH),
    parameter CHOOSE_ROWS    = `NQ_CHOOSE_ROWS(WIDTH),
    parameter BANKS          = `NQ_BANKS(WIDTH),
    parameter SPARE_TABLE    = `NQ_SPARE_TABLE(WIDTH),
    parameter ENTRY_BITS     = `NQ_ENTRY_BITS(WIDTH),
    parameter BACKLOG_BITS   = `NQ_BACKLOG_BITS(WIDTH),
    parameter DELAY_RAM_BITS = 0,
    parameter QUEUE_BITS     = 4
) (
    input  wire clk_i,
    input  wire rst_i,    // synchronous; one clock is enough
    input  wire rx_i,
    output wire tx_o,
    output reg  busy_o,   // an engine is counting, or a reply is due
    output reg  linked_o  // a host has been in touch since the reset
);
    localparam WORD_SEPTETS = (WIDTH + 11) / 7 + COLOUR;
    localparam DIVISOR = (CLOCK_KHZ * 1000 + BAUD / 2) / BAUD;
    localparam BAUD_ERROR = DIVISOR * BAUD - CLOCK_KHZ * 1000;

    // No such modules exist: their names are the error messages.
    generate
        if (WIDTH < 4 || WIDTH > 32) nq_WIDTH_must_be_4_to_32 refuse ();
        if (ENGINES < 1 || ENGINES > 16383) nq_ENGINES_must_be_1_to_16383 refuse ();
        if (COUNT_BITS < 2 || COUNT_BITS > 7 * WORD_SEPTETS) nq_COUNT_BITS_must_fit_a_word refuse ();
        if (STACK_BITS < 2 || STACK_BITS > 10) nq_STACK_BITS_must_be_2_to_10 refuse ();
        if (COLOUR != 0 && COLOUR != 1) nq_COLOUR_must_be_0_or_1 refuse ();
        if (TAIL_ROWS < 2 || TAIL_ROWS > 4) nq_TAIL_ROWS_must_be_2_to_4 refuse ();
        if (BANKS != 1 && (BANKS != 2 || WIDTH < 20 || QUEUE_BITS == 1))
            nq_BANKS_must_be_1_or_from_WIDTH_20_with_queues_in_RAM_2 refuse ();
        if (CHOOSE_ROWS < 0 || CHOOSE_ROWS > 2) nq_CHOOSE_ROWS_must_be_0_to_2 refuse ();
        if (COLOUR != 0 && CHOOSE_ROWS == 2 && QUEUE_BITS == 1)
            nq_CHOOSE_ROWS_2_must_have_queues_in_RAM refuse ();
        if (SPARE_TABLE != 0 && SPARE_TABLE != 1) nq_SPARE_TABLE_must_be_0_or_1 refuse ();
        if (COLOUR != 0 && (ENTRY_BITS < 3 || ENTRY_BITS + BANKS > COUNT_BITS))
            nq_ENTRY_BITS_must_be_3_to_COUNT_BITS_less_BANKS refuse ();
        if (BACKLOG_BITS != 4 && BACKLOG_BITS != 8) nq_BACKLOG_BITS_must_be_4_or_8 refuse ();
        if (DELAY_RAM_BITS < 0 || DELAY_RAM_BITS > 2 * WIDTH)
            nq_DELAY_RAM_BITS_must_be_0_to_twice_WIDTH refuse ();
        if (QUEUE_BITS != 1 && QUEUE_BITS != 4 && QUEUE_BITS != 8)
            nq_QUEUE_BITS_must_be_1_4_or_8 refuse ();
        if (DIVISOR < 4 || BAUD_ERROR > CLOCK_KHZ * 20 || -BAUD_ERROR > CLOCK_KHZ * 20)
            nq_CLOCK_KHZ_must_give_BAUD_within_2_percent refuse ();
    endgenerate

    // The chains have no reset of their own, so the reset lasts until they have run empty.
    localparam HOLD_BITS = $clog2(ENGINES + 16) + 1;
    reg [HOLD_BITS-1:0] hold_q;
    reg                 rst_q;

    always @(posedge clk_i) begin
        rst_q <= rst_i || !hold_q[HOLD_BITS-1];
        if (rst_i) hold_q <= 0;
        else if (!hold_q[HOLD_BITS-1]) hold_q <= hold_q + 1'b1;
    end

    wire received, type_valid, septet, bit_valid, body_bit, good;
    wire abort, identify, fresh, credited, engines_busy, identity_due;
    wire reply_valid, reply_ready, reply_last, send_valid, send_ready;
    wire [7:0] received_byte, reply_byte, send_byte;
    wire [6:0] frame_type, limit;
    wire [13:0] echo;
    wire [3:0] job_link, poll_link, report_link;

    nq_uart_rx #(
        .DIVISOR(DIVISOR)
    ) uart_rx (
        .clk_i  (clk_i),
        .rst_i  (rst_q),
        .rx_i   (rx_i),
        .valid_o(received),
        .data_o (received_byte)
    );

    nq_frame_rx frame_rx (
        .clk_i       (clk_i),
        .rst_i       (rst_q),
        .valid_i     (received),
        .data_i      (received_byte),
        .type_valid_o(type_valid),
        .type_o      (frame_type),
        .septet_o    (septet),
        .bit_valid_o (bit_valid),
        .bit_o       (body_bit),
        .good_o      (good)
    );

    nq_dispatcher #(
        .WORD_SEPTETS(WORD_SEPTETS)
    ) dispatcher (
        .clk_i       (clk_i),
        .rst_i       (rst_q),
        .type_valid_i(type_valid),
        .type_i      (frame_type),
        .septet_i    (septet),
        .bit_valid_i (bit_valid),
        .bit_i       (body_bit),
        .good_i      (good),
        .link_o      (job_link),
        .abort_o     (abort),
        .identify_o  (identify),
        .echo_o      (echo),
        .fresh_o     (fresh),
        .credited_o  (credited),
        .limit_o     (limit)
    );

    nq_array #(
        .COLOUR        (COLOUR),
        .WIDTH         (WIDTH),
        .ENGINES       (ENGINES),
        .WORD_BITS     (7 * WORD_SEPTETS),
        .COUNT_BITS    (COUNT_BITS),
        .LOOKAHEAD     (LOOKAHEAD),
        .STACK_BITS    (STACK_BITS),
        .RAM_LATENCY   (RAM_LATENCY),
        .FLOP_MASK_BITS(FLOP_MASK_BITS),
        .TAIL_ROWS     (TAIL_ROWS),
        .CHOOSE_ROWS   (CHOOSE_ROWS),
        .BANKS         (BANKS),
        .SPARE_TABLE   (SPARE_TABLE),
        .ENTRY_BITS    (ENTRY_BITS),
        .BACKLOG_BITS  (BACKLOG_BITS),
        .DELAY_RAM_BITS(DELAY_RAM_BITS),
        .QUEUE_BITS    (QUEUE_BITS)
    ) array (
        .clk_i        (clk_i),
        .abort_i      (abort),
        .job_link_i   (job_link),
        .report_link_i(poll_link),
        .report_link_o(report_link),
        .busy_o       (engines_busy)
    );

    nq_collector #(
        .VERSION     (1 + COLOUR),
        .WIDTH       (WIDTH),
        .ENGINES     (ENGINES),
        .CLOCK_KHZ   (CLOCK_KHZ),
        .COUNT_BITS  (COUNT_BITS),
        .WORD_SEPTETS(WORD_SEPTETS)
    ) collector (
        .clk_i         (clk_i),
        .rst_i         (rst_q),
        .identify_i    (identify),
        .echo_i        (echo),
        .fresh_i       (fresh),
        .credited_i    (credited),
        .limit_i       (limit),
        .link_o        (poll_link),
        .link_i        (report_link),
        .valid_o       (reply_valid),
        .ready_i       (reply_ready),
        .data_o        (reply_byte),
        .last_o        (reply_last),
        .identity_due_o(identity_due)
    );

    nq_frame_tx frame_tx (
        .clk_i  (clk_i),
        .rst_i  (rst_q),
        .valid_i(reply_valid),
        .ready_o(reply_ready),
        .data_i (reply_byte),
        .last_i (reply_last),
        .valid_o(send_valid),
        .ready_i(send_ready),
        .data_o (send_byte)
    );

    nq_uart_tx #(
        .DIVISOR(DIVISOR)
    ) uart_tx (
        .clk_i  (clk_i),
        .rst_i  (rst_q),
        .valid_i(send_valid),
        .ready_o(send_ready),
        .data_i (send_byte),
        .tx_o   (tx_o)
    );

    always @(posedge clk_i) begin
        busy_o   <= engines_busy || identity_due;
        linked_o <= !fresh;
    end
endmodule
