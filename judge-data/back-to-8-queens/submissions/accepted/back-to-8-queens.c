/* Back to the 8-Queens (UVa 11085). A port to ANSI C, for a judge that takes no Rust.
 * Lists the 92 peaceful arrangements, then counts the queens that each case has elsewhere. */
#include <stdio.h>

static int arrangements[92][8];
static int arrangement_count;

static int is_attacked(const int rows[8], int column)
{
    int other;
    for (other = 0; other < column; other++) {
        int rise = rows[column] - rows[other];
        if (rise == 0 || rise == column - other || rise == other - column)
            return 1;
    }
    return 0;
}

static void place_from(int rows[8], int column)
{
    int i;
    if (column == 8) {
        for (i = 0; i < 8; i++)
            arrangements[arrangement_count][i] = rows[i];
        arrangement_count++;
        return;
    }
    for (rows[column] = 1; rows[column] <= 8; rows[column]++)
        if (!is_attacked(rows, column))
            place_from(rows, column + 1);
}

static int fewest_moves(const int rows[8])
{
    int i, column, fewest = 8;
    for (i = 0; i < arrangement_count; i++) {
        int moves = 0;
        for (column = 0; column < 8; column++)
            moves += rows[column] != arrangements[i][column];
        if (moves < fewest)
            fewest = moves;
    }
    return fewest;
}

int main(void)
{
    int rows[8], number = 0;
    place_from(rows, 0);
    while (scanf("%d %d %d %d %d %d %d %d", rows, rows + 1, rows + 2, rows + 3, rows + 4,
                 rows + 5, rows + 6, rows + 7) == 8)
        printf("Case %d: %d\n", ++number, fewest_moves(rows));
    return 0;
}
