/* Both Bluff games between `threshold` players, one game at a time on one core: the speed baseline
 * and the source of the reference figures. It follows docs/rules.md and checks no input.
 *
 *   cc -O3 -march=native -o bluff bluff.c -lm
 *   ./bluff chips 1000000 pass_price=2 / bluff_rate=0.1 / / stake=20 challenge_threshold=0.6 /
 *
 * Rule options come first; each "/" starts the next seat's parameters. Seats stay fixed.
 * Prints one JSON object. The headers are its parts: as one unit, it is optimized as a whole. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "table.h"
#include "hands.h"
#include "threshold.h"
#include "chips.h"
#include "dice.h"

/* Apply one NAME=VALUE, to the rules or to a seat's strategy. */
static void set(const char *word, Strategy *s) {
    const char *value = strchr(word, '=') + 1;
#define IS(name) (!strncmp(word, #name "=", sizeof #name))
#define NUMBER(owner, name)                                                                        \
    if (IS(name)) {                                                                                \
        owner name = strcmp(value, "true") ? atof(value) : 1;                                      \
        return;                                                                                    \
    }
    NUMBER(, players);
    NUMBER(, decks);
    NUMBER(, buy_in);
    NUMBER(, min_stake);
    NUMBER(, max_stake);
    NUMBER(, pass_price);
    NUMBER(, max_play);
    NUMBER(, dice);
    NUMBER(, reroll);
    NUMBER(, force);
    NUMBER(, max_turns);
    NUMBER(s->, bluff_rate);
    NUMBER(s->, bluff_size);
    NUMBER(s->, disguise);
    NUMBER(s->, hold_back);
    NUMBER(s->, challenge_threshold);
    NUMBER(s->, endgame_threshold);
    NUMBER(s->, force_rate);
    NUMBER(s->, stake);
    NUMBER(s->, bluff_stake);
    NUMBER(s->, caution);
    NUMBER(s->, challenge_rate);
    if (IS(seed)) {
        rng = strtoull(value, 0, 10) * 0x9e3779b97f4a7c15ULL;
    } else if (IS(short_stack)) {
        all_in = !strcmp(value, "all_in");
    } else if (IS(reveal)) {
        reveal = !strcmp(value, "play") ? PLAY : !strcmp(value, "random") ? RANDOM : TOP;
    } else if (IS(all_pass)) {
        pickup = !strcmp(value, "pickup");
    } else if (IS(finish)) {
        play_on = !strcmp(value, "last");
    } else {
        fprintf(stderr, "unknown: %s\n", word);
        exit(2);
    }
}

static void print_means(const char *name, const double *totals, double games) {
    printf("\"%s\": [", name);
    for (int s = 0; s < players; s++) {
        printf("%s%.6f", s ? ", " : "", totals[s] / games);
    }
    printf("], ");
}

int main(int argc, char **argv) {
    int cards = !strcmp(argv[1], "chips");
    long games = atol(argv[2]);
    max_play = cards ? 4 : 0;
    reveal = strcmp(argv[1], "dice-strict") ? TOP : PLAY;
    for (int s = 0; s < SEATS; s++) {
        seats[s] = (Strategy){.bluff_rate = .3,
                              .bluff_size = 1,
                              .challenge_threshold = .5,
                              .stake = 5,
                              .bluff_stake = 5};
    }
    for (int i = 3, s = -1; i < argc; i++) {
        if (strcmp(argv[i], "/")) {
            set(argv[i], &seats[MAX(s, 0)]);
        } else {
            s++;
        }
    }
    fill_tables();
    clock_t start = clock();
    for (long g = 0; g < games; g++) {
        double turns = cards ? chip_game() : dice_game();
        sum.turns += turns;
        sum.turns2 += turns * turns;
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("{");
    print_means("win_rate", sum.wins, games);
    if (play_on) {
        print_means("loss_rate", sum.losses, games);
    }
    if (cards) {
        print_means("net_chips", sum.net, games);
        print_means("net_chips_squared", sum.net2, games);
        print_means("bust_rate", sum.busts, games);
        printf("\"safe\": %.6f, ", sum.safe / games);
    }
    printf("\"turns\": %.6f, \"turns_squared\": %.6f, \"unfinished_rate\": %.6f, \"plays\": %.6f, "
           "\"lies\": %.6f, "
           "\"challenges\": %.6f, \"caught\": %.6f, \"games\": %ld, \"games_per_second\": %.0f}\n",
           sum.turns / games, sum.turns2 / games, sum.unfinished / games, sum.plays / games,
           sum.lies / games, sum.challenges / games, sum.caught / games, games, games / seconds);
}
