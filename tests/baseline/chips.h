/* One chip game. It returns the number of turns. */

static int chip_game(void) {
    static uint8_t deck[104];
    static int ready;
    int cards = 52 * decks, n = players, each = cards / n, cap = max_stake ? max_stake : 1 << 30;
    if (!ready++) {
        for (int i = 0; i < cards; i++) {
            deck[i] = i % 13 * 4;
        }
    }
    u64 hand[SEATS], laid = 0, mine = 0; /* mine: true cards laid this round, 4 bits a seat */
    int size[SEATS], chips[SEATS];
    for (int s = 0, i = 0; s < n; s++) {
        u64 h = 0;
        for (int c = 0; c < each; c++, i++) {
            int j = i + below(cards - i), card = deck[j];
            deck[j] = deck[i];
            deck[i] = card;
            h += 1ULL << card;
        }
        hand[s] = h;
        size[s] = each;
        chips[s] = buy_in;
    }
    int safe = 0, rank = 0, price = 0, stake = 0, last = 0, claim = 0, lie = 0, open = 0;
    int left = n, turns = 0, winner = -1, plays = 0, lies = 0, challenges = 0, caught = 0;
    for (int me = 0; winner < 0; me = me + 1 == n ? 0 : me + 1) {
        const Strategy *s = &seats[me];

        /* Back at the last player, their play stands and they lead. */
        int lead = me == last;
        if (lead) {
            chips[me] += stake;
            stake = open = 0;
            if (!size[me]) {
                winner = me;
                break;
            }
        } else if (!chips[me]) {
            continue;
        }

        /* A challenge. */
        if (open) {
            int unseen = 4 * decks - count(hand[me], rank, 4) - count(mine, me, 4);
            double bar = size[last] ? s->challenge_threshold : s->endgame_threshold;
            double fear = s->caution * risk_of(s, stake, chips[me]);
            if (card_doubt[size[me]][unseen][size[last] + claim][claim] > bar + fear + 1e-6 ||
                chance(s->challenge_rate * (1 - fear))) {
                turns++;
                challenges++;
                open = 0;
                if (!lie) {
                    int paid = MIN(stake, chips[me]);
                    chips[me] -= paid;
                    safe += paid;
                    chips[last] += stake;
                    stake = 0;
                    if (!size[last] || (!chips[me] && --left == 1)) {
                        winner = last;
                    }
                    continue;
                }
                caught++;
                safe += stake;
                stake = 0;
                hand[last] += laid;
                size[last] += claim;
                if (!chips[last] && --left == 1) {
                    winner = me;
                    break;
                }
                lead = 1;
            }
        }

        /* A lead, a play or a pass. */
        turns++;
        if (lead) {
            rank = most_held(hand[me], 4);
            price = 0;
            mine = 0;
        }
        int least = MIN(lead ? min_stake : price, chips[me]);
        Play p = {0, 0, 0};
        if (lead || (size[last] && (all_in || chips[me] >= price))) {
            p = choose(s, hand[me], size[me], rank, max_play, risk_of(s, least, chips[me]), 4);
        }
        if (!p.items) {
            int paid = MIN(pass_price, chips[me]);
            chips[me] -= paid;
            safe += paid;
            if (!chips[me] && --left == 1) {
                winner = last;
            }
            continue;
        }
        chips[last] += stake;
        lie = p.false_items > 0;
        claim = p.true_items + p.false_items;
        laid = p.items;
        stake = MAX(least, MIN(lie ? s->bluff_stake : s->stake, MIN(cap, chips[me])));
        price = MAX(price, stake);
        chips[me] -= stake;
        last = me;
        open = 1;
        hand[me] -= laid;
        size[me] -= claim;
        mine += (u64)p.true_items << me * 4;
        plays++;
        lies += lie;
    }
    chips[last] += stake;
    chips[winner] += safe;
    for (int s = 0; s < n; s++) {
        double net = chips[s] - buy_in;
        sum.net[s] += net;
        sum.net2[s] += net * net;
        sum.busts[s] += !chips[s];
    }
    sum.wins[winner]++;
    sum.safe += safe;
    sum.plays += plays;
    sum.lies += lies;
    sum.challenges += challenges;
    sum.caught += caught;
    return turns;
}
