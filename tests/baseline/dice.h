/* One dice game. It returns the number of turns. */

static inline u64 roll(int n) {
    u64 hand = 0;
    while (n--) {
        hand += 1ULL << 8 * below(6);
    }
    return hand;
}

/* The next seat clockwise after `seat` among those in the bit set, which is not empty. */
static inline int after(int seat, unsigned set) {
    unsigned later = set & ~((2u << seat) - 1);
    return __builtin_ctz(later ? later : set);
}

static int dice_game(void) {
    u64 hand[SEATS], pile = 0;
    int size[SEATS], n = players, limit = max_play ? max_play : 999;
    for (int s = 0; s < n; s++) {
        hand[s] = roll(dice);
        size[s] = dice;
    }
    unsigned in = (1u << n) - 1, passed = 0;
    int me = 0, last = 0, lead = 1, face = 0, heap = 0, turns = 0, placed = 0;
    while (turns < max_turns) {
        turns++;
        if (lead) {
            face = most_held(hand[me], 8);
            passed = 0;
            pile = 0;
            heap = 0;
            lead = 0;
        }
        Play p = choose(&seats[me], hand[me], size[me], face, limit, 0, 8);
        int taker = -1, leader = -1;
        if (!p.items) {
            passed |= 1u << me;
        } else {
            int claim = p.true_items + p.false_items;
            double doubt = dice_doubt[size[me]][claim];
            hand[me] -= p.items;
            size[me] -= claim;
            pile += p.items;
            heap += claim;
            last = me;
            sum.plays++;
            sum.lies += p.false_items > 0;

            /* The others are asked for a call, clockwise. */
            for (int c = after(me, in); c != me; c = after(c, in)) {
                const Strategy *s = &seats[c];
                double bar = size[me] ? s->challenge_threshold : s->endgame_threshold;
                if (doubt <= bar + 1e-6 && !chance(s->challenge_rate)) {
                    continue;
                }
                int holds = force && size[me] && chance(s->force_rate)
                                ? count(hand[me], face, 8) > 0
                            : reveal == TOP  ? p.true_items > 0
                            : reveal == PLAY ? !p.false_items
                                             : below(claim) < p.true_items;
                taker = holds ? c : me;
                leader = holds ? me : c;
                sum.challenges++;
                sum.caught += !holds;
                break;
            }
            if (!size[me] && taker != me) {
                if (!placed++) {
                    sum.wins[me]++;
                }
                in &= ~(1u << me);
                if (!play_on) {
                    return turns;
                }
                if (!(in & (in - 1))) {
                    sum.losses[__builtin_ctz(in)]++;
                    return turns;
                }
            }
        }

        /* The round goes on, or ends with a call or with all passing. */
        unsigned waiting = in & ~passed & ~(1u << last);
        if (leader < 0 && waiting) {
            me = after(me, in & ~passed);
            continue;
        }
        if (leader < 0) {
            leader = last;
            taker = pickup && size[last] ? last : -1;
        }
        if (taker >= 0) {
            hand[taker] += reroll ? roll(heap) : pile;
            size[taker] += heap;
        }
        me = in >> leader & 1 ? leader : after(leader, in);
        lead = 1;
    }
    sum.unfinished++;
    return turns;
}
