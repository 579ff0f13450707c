// A table of counters in block RAM that takes one access per clock: add one, read, or clear.
//
// An addition takes RAM_LATENCY + 3 clocks from its read to its write. A later one to the same entry
// that would read a stale value is dropped, and the first adds more.
// No read that is used ever meets a write to its address, which block RAM leaves undefined.
module nq_tally_table #(
    parameter ADDRESS_BITS = 9,
    parameter ENTRY_BITS   = 12,  // at least 3
    parameter RAM_LATENCY  = 1
) (
    input  wire                    clk_i,
    input  wire                    add_i,
    input  wire [ADDRESS_BITS-1:0] address_i,
    output reg  [  ENTRY_BITS-1:0] entry_o,          // at address_i, RAM_LATENCY + 3 clocks later
    input  wire                    clear_i,          // only while not active
    input  wire [ADDRESS_BITS-1:0] clear_address_i,
    output wire                    active_o,         // an addition has yet to be written
    output wire                    overflow_o        // one clock for each entry that wraps
);
    // Step 1 compares, step 2 reads, step ADD adds and the next one writes. The register between the
    // RAM and the adder lets them lie far apart.
    localparam ADD = RAM_LATENCY + 3;

    reg [ADD*ADDRESS_BITS-1:0] addresses_q;  // step 1 lowest
    reg [ADDRESS_BITS-1:0] write_address_q;
    reg [ADD:1] adds_q;
    reg [ADD:2] joins_q;  // the addition in step 1 is to the same entry as that in this step
    reg joined3_q;  // how many have joined the addition in that step
    reg [1:0] joined4_q;
    reg [RAM_LATENCY:0] amount_q;
    reg [ENTRY_BITS:0] sum_q;
    reg write_q;

    wire [ADD-1:1] leads = {adds_q[ADD-1:2], adds_q[1] && joins_q == 0};
    wire [2:0] joined = ADD == 4 ? {2'b0, joined3_q} : {1'b0, joined4_q};
    wire [2:0] amount = joined + (joins_q[ADD-1] ? 3'd2 : 3'd1);
    wire [ENTRY_BITS-1:0] stored;

    // The last addition to join comes in as the carry. Above the three low bits the sum only counts
    // on. A carry chain is a little smaller, but one that the placer strands sets the clock.
    wire [3:0] added = {{3 - RAM_LATENCY{1'b0}}, amount_q};
    wire [2:0] either = entry_o[2:0] ^ added[2:0], both = entry_o[2:0] & added[2:0];
    wire carry1 = both[0] || (either[0] && joins_q[ADD]);
    wire carry2 = both[1] || (either[1] && carry1);
    wire carry3 = (both[2] || (either[2] && both[1])) || (&either[2:1] && carry1);
    wire [ENTRY_BITS:0] entry = {1'b0, entry_o}, sum;
    wire unused_bits = ^{amount, added, entry};

    assign sum[3:0] = {entry[3], either} ^ {carry3, carry2, carry1, joins_q[ADD]};

    genvar i;
    generate
        for (i = 4; i <= ENTRY_BITS; i = i + 1) begin : high
            // Two neighbours share the test of the bits below them.
            assign sum[i] = entry[i] != (&entry[i/2*2-1:3] && (carry3 && (i % 2 == 0 || entry[i-1])));
        end
    endgenerate

    nq_block_ram #(
        .DATA_BITS   (ENTRY_BITS),
        .ADDRESS_BITS(ADDRESS_BITS),
        .LATENCY     (RAM_LATENCY)
    ) ram (
        .clk_i          (clk_i),
        .write_i        (write_q),
        .write_address_i(write_address_q),
        .data_i         (sum_q[ENTRY_BITS-1:0]),
        .read_i         (1'b1),
        .read_address_i (addresses_q[ADDRESS_BITS+:ADDRESS_BITS]),
        .data_o         (stored)
    );

    integer step;
    always @(posedge clk_i) begin
        addresses_q     <= {addresses_q[0+:(ADD-1)*ADDRESS_BITS], address_i};
        write_address_q <= clear_i ? clear_address_i : addresses_q[(ADD-1)*ADDRESS_BITS+:ADDRESS_BITS];

        adds_q <= {leads, add_i};
        for (step = 1; step < ADD; step = step + 1)
            joins_q[step+1] <= add_i && leads[step] &&
                address_i == addresses_q[(step-1)*ADDRESS_BITS+:ADDRESS_BITS];
        joined3_q <= joins_q[2];
        joined4_q <= {joined3_q && joins_q[3], joined3_q != joins_q[3]};
        amount_q  <= amount[RAM_LATENCY:0];

        entry_o <= stored;
        write_q <= adds_q[ADD] || clear_i;
        if (clear_i) sum_q <= 0;
        else sum_q <= sum;
    end

    assign active_o   = adds_q != 0;
    assign overflow_o = write_q && sum_q[ENTRY_BITS];
endmodule
