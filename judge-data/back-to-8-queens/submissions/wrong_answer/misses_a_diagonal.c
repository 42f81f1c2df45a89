/* Wrong: checks rows and falling diagonals, and forgets the rising ones. */
#include <stdio.h>

static int rows[8], fewest;

static void place(int column, int taken, int falling, int moves)
{
    int row;
    if (moves >= fewest)
        return;
    if (column == 8)
        fewest = moves;
    for (row = 1; row <= 8 && column < 8; row++)
        if (!(taken >> row & 1) && !(falling >> (row + column) & 1))
            place(column + 1, taken | 1 << row, falling | 1 << (row + column),
                  moves + (row != rows[column]));
}

int main(void)
{
    int count;
    for (count = 1; scanf("%d", &rows[(count - 1) % 8]) == 1; count++) {
        if (count % 8 == 0) {
            fewest = 8;
            place(0, 0, 0, 0);
            printf("Case %d: %d\n", count / 8, fewest);
        }
    }
    return 0;
}
