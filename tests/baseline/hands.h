/* A hand is one count per value, packed: 4 bits each for ranks, 8 bits each for faces. */
#define ONES(w) ((w) == 4 ? 0x1111111111111ULL : 0x010101010101ULL)

static inline int count(u64 hand, int v, int w) {
    return hand >> (v * w) & ((1 << w) - 1);
}

/* The top bit of each value that is held at least n times. */
static inline u64 at_least(u64 hand, int n, int w) {
    return (hand + ONES(w) * ((1 << (w - 1)) - n)) & ONES(w) << (w - 1);
}

static inline int most_held(u64 hand, int w) {
    u64 best = at_least(hand, 1, w), m;
    for (int n = 2; n <= 1 << (w - 1) && (m = at_least(hand, n, w)); n++) {
        best = m;
    }
    return __builtin_ctzll(best) / w;
}

/* One item of the value held fewest of; of equals, the highest. */
static inline u64 one_junk(u64 junk, int w) {
    u64 held = at_least(junk, 1, w), m = 0;
    for (int n = 2; n <= 1 << (w - 1) && !(m = held & ~at_least(junk, n, w)); n++) {
    }
    return 1ULL << ((63 - __builtin_clzll(m ? m : held)) / w * w);
}
