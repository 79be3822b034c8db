// Fills `path`, if `board` can be solved in `moves` or fewer.
int search(char *board, char *path, int moves, int came_from);
