/* The threshold strategy's plays, and its tables of suspicion. */

typedef struct {
    u64 items;
    int true_items, false_items;
} Play;

/* A lie, the truth, or no items at all for a pass. */
static inline Play choose(const Strategy *s, u64 hand, int size, int v, int limit, double risk,
                          int w) {
    int have = count(hand, v, w), junk = size - have;
    Play p = {0, 0, 0};
    if (junk && chance(s->bluff_rate * (1 - s->caution * risk))) {
        int cover = s->disguise && have && limit > 1;
        p.false_items = MIN(MIN(s->bluff_size, junk), limit - cover);
        p.true_items = cover ? MIN(have, limit - p.false_items) : 0;
        u64 others = hand - ((u64)have << v * w);
        for (int i = 0; i < p.false_items; i++) {
            p.items += one_junk(others - p.items, w);
        }
    } else {
        p.true_items = MIN(have, limit);
        if (p.true_items == have && have > 1 && junk && chance(s->hold_back)) {
            p.true_items--;
        }
    }
    p.items += (u64)p.true_items << v * w;
    return p;
}

static double card_doubt[53][9][53][9]; /* [own hand][copies unseen][claimant's hand][claim] */
static double dice_doubt[121][121];     /* [claimant's hand][claim] */

static double ways(int n, int k) {
    return k < 0 || k > n ? 0 : exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1));
}

static void fill_tables(void) {
    int deck = 52 * decks, most = deck / players;
    for (int own = 0; own <= most; own++) {
        for (int c = 0; c <= 4 * decks; c++) {
            for (int h = 1; h <= most; h++) {
                for (int k = 1; k <= 8; k++) {
                    card_doubt[own][c][h][k] =
                        card_doubt[own][c][h][k - 1] +
                        ways(c, k - 1) * ways(deck - own - c, h - k + 1) / ways(deck - own, h);
                }
            }
        }
    }
    for (int h = 1; h <= 120; h++) {
        for (int k = 1; k <= h; k++) {
            dice_doubt[h][k] =
                dice_doubt[h][k - 1] + ways(h, k - 1) * pow(1 / 6., k - 1) * pow(5 / 6., h - k + 1);
        }
    }
}

static inline double risk_of(const Strategy *s, int amount, int chips) {
    return s->caution > 0 ? MIN(1.0, (double)amount / chips) : 0;
}
