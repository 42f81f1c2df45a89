/* Wrong: charges a move by how far it goes, where every move costs 1. */
#include <stdio.h>
#include <stdlib.h>

static int rows[8];

static int cheapest(int column, int taken, int rising, int falling)
{
    int row, best = column == 8 ? 0 : 99;
    for (row = 1; row <= 8 && column < 8; row++) {
        int bit = 1 << row;
        if (!((taken | rising | falling) & bit)) {
            int rest = cheapest(column + 1, taken | bit, (rising | bit) << 1, (falling | bit) >> 1);
            if (abs(row - rows[column]) + rest < best)
                best = abs(row - rows[column]) + rest;
        }
    }
    return best;
}

int main(void)
{
    int count = 0;
    while (scanf("%d", &rows[count % 8]) == 1)
        if (++count % 8 == 0)
            printf("Case %d: %d\n", count / 8, cheapest(0, 0, 0, 0));
    return 0;
}
