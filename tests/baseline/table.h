/* The rules in force, the seats, the random numbers and the running totals. */

typedef uint64_t u64;

enum { SEATS = 8, TOP = 0, PLAY = 1, RANDOM = 2 };

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct {
    double bluff_rate, hold_back, challenge_threshold, endgame_threshold, challenge_rate,
        force_rate, caution;
    int bluff_size, disguise, stake, bluff_stake;
} Strategy;

static int players = 4, decks = 1, buy_in = 100, min_stake = 5, max_stake = 25, pass_price = 1;
static int max_play, all_in, dice = 5, reveal, pickup, reroll, force, play_on, max_turns = 1000;
static Strategy seats[SEATS];

static u64 rng = 1;

/* The wyrand generator. */
static inline u64 next(void) {
    rng += 0xa0761d6478bd642fULL;
    __uint128_t m = (__uint128_t)rng * (rng ^ 0xe7037ed1a0b428dbULL);
    return (u64)(m >> 64) ^ (u64)m;
}

static inline int below(int n) {
    return (int)(((next() >> 32) * n) >> 32);
}

static inline int chance(double p) {
    return p > 0 && (int64_t)(next() >> 11) * 0x1p-53 < p;
}

static struct {
    double wins[SEATS], net[SEATS], net2[SEATS], losses[SEATS], busts[SEATS];
    double turns, turns2, safe, unfinished, plays, lies, challenges, caught;
} sum;
