// The reply path keeps the handshake rules whatever the stations and the dispatcher do, and a byte
// that the UART takes comes out of a receiver exactly once, unchanged.
module streams_proof (
    input wire        clk_i,
    input wire        identify_i,
    input wire [13:0] echo_i,
    input wire [ 8:0] status_i,
    input wire [ 3:0] link_i,
    input wire        ready_i,
    input wire        valid_i,
    input wire [ 7:0] data_i
);
    reg [3:0] age_q = 0;
    wire rst = !age_q[3];
    always @(posedge clk_i) age_q <= {age_q[2:0], 1'b1};

    wire reply_valid, reply_ready, reply_last, send_valid, unused_due;
    wire [7:0] reply_byte, send_byte;
    wire [3:0] unused_link;

    nq_collector #(.ENGINES(2), .WORD_SEPTETS(2)) collector (
        .clk_i(clk_i), .rst_i(rst), .identify_i(identify_i), .echo_i(echo_i),
        .fresh_i(status_i[8]), .credited_i(status_i[7]), .limit_i(status_i[6:0]),
        .link_o(unused_link), .link_i(link_i), .valid_o(reply_valid), .ready_i(reply_ready),
        .data_o(reply_byte), .last_o(reply_last), .identity_due_o(unused_due)
    );
    nq_frame_tx frame_tx (
        .clk_i(clk_i), .rst_i(rst), .valid_i(reply_valid), .ready_o(reply_ready),
        .data_i(reply_byte), .last_i(reply_last),
        .valid_o(send_valid), .ready_i(ready_i), .data_o(send_byte)
    );
    stream_rules reply_rules (
        .clk_i(clk_i), .rst_i(rst), .valid_i(reply_valid), .ready_i(reply_ready), .data_i(reply_byte)
    );
    stream_rules send_rules (
        .clk_i(clk_i), .rst_i(rst), .valid_i(send_valid), .ready_i(ready_i), .data_i(send_byte)
    );

    wire uart_ready, line, received;
    wire [7:0] received_byte;

    nq_uart_tx #(.DIVISOR(4)) uart_tx (
        .clk_i(clk_i), .rst_i(rst), .valid_i(valid_i), .ready_o(uart_ready), .data_i(data_i),
        .tx_o(line)
    );
    nq_uart_rx #(.DIVISOR(4)) uart_rx (
        .clk_i(clk_i), .rst_i(rst), .rx_i(rst || line), .valid_o(received), .data_o(received_byte)
    );

    // A byte may start while the one before it is still in the receiver, but no third.
    wire taken = !rst && valid_i && uart_ready;
    reg [1:0] in_flight_q = 0;
    reg [7:0] newest_q, older_q;
    reg framed_q = 0;

    always @(posedge clk_i) begin
        in_flight_q <= in_flight_q + {1'b0, taken} - {1'b0, !rst && received};
        if (taken) {older_q, newest_q} <= {newest_q, data_i};
        if (!rst && send_valid && ready_i) framed_q <= 1'b1;
    end

    always @* begin
        assert (in_flight_q <= 2);
        if (!rst && received)
            assert (in_flight_q != 0 && received_byte == (in_flight_q[1] ? older_q : newest_q));
    end

    goal goal (.reached_i(framed_q && received && in_flight_q == 2));
endmodule
