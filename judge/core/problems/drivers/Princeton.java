// ---
// calls: Solver.solution
// library:
//   file: algs4.jar
//   names: [algs4, MinPQ, MaxPQ, IndexMinPQ, Bag, In, Out, StdIn, StdOut, StdRandom, Stopwatch]
// starter:
//   Board.java: |
//     public class Board {
//         public Board(int[][] tiles) {
//         }
//
//         // The size, and then the tiles row by row, separated by whitespace.
//         public String toString() {
//             return "";
//         }
//     }
//   Solver.java: |
//     public class Solver {
//         public Solver(Board initial) {
//         }
//
//         public boolean isSolvable() {
//             return false;
//         }
//
//         // The length of a shortest path, or -1 if there is none.
//         public int moves() {
//             return -1;
//         }
//
//         // Every board of that path, or null if there is none.
//         public Iterable<Board> solution() {
//             return null;
//         }
//     }
class Princeton {
    public static void main(String[] arguments) throws Throwable {
        java.io.StreamTokenizer input = new java.io.StreamTokenizer(new java.io.InputStreamReader(System.in));
        while (input.nextToken() == java.io.StreamTokenizer.TT_NUMBER) {
            int[][] tiles = new int[(int) input.nval][(int) input.nval];
            for (int[] row : tiles) {
                for (int column = 0; column < row.length; column++) {
                    input.nextToken();
                    row[column] = (int) input.nval;
                }
            }
            System.out.print(formatAnswer(new Board(tiles), tiles.length));
        }
    }

    static StringBuilder formatAnswer(Board start, int size) throws Throwable {
        StringBuilder text = new StringBuilder();
        java.lang.reflect.Method solverMethod = findIsSolvable(Solver.class);
        java.lang.reflect.Method boardMethod = findIsSolvable(Board.class);
        // In the edition with Board.isSolvable(), Solver may throw on an unsolvable board.
        if (solverMethod == null && boardMethod != null && !invokeMethod(boardMethod, start)) return text.append("-1\n");

        Solver solver = new Solver(start);
        boolean isSolvable = solverMethod == null ? solver.moves() >= 0 : invokeMethod(solverMethod, solver);
        Iterable<Board> boards = solver.solution();
        if (isSolvable != solver.moves() >= 0 || isSolvable != (boards != null)) {
            return text.append("isSolvable() is ").append(isSolvable)
                .append(", but moves() is ").append(solver.moves())
                .append(" and solution() is ").append(boards == null ? "null\n" : "not null\n");
        }
        text.append(solver.moves()).append('\n');
        if (isSolvable) for (Board board : boards) text.append(formatTiles(board, size)).append('\n');
        return text;
    }

    /** Returns the numbers of board.toString(), without the leading size. */
    static String formatTiles(Board board, int size) {
        java.util.List<String> numbers = new java.util.ArrayList<>();
        java.util.StringTokenizer words = new java.util.StringTokenizer(board.toString());
        while (words.hasMoreTokens()) numbers.add(words.nextToken());
        if (numbers.size() == size * size + 1 && numbers.get(0).equals(Integer.toString(size))) numbers.remove(0);
        return String.join(" ", numbers);
    }

    /** Returns the isSolvable method of type, or null if it is absent or private. */
    static java.lang.reflect.Method findIsSolvable(Class<?> type) {
        try {
            java.lang.reflect.Method method = type.getDeclaredMethod("isSolvable");
            return java.lang.reflect.Modifier.isPrivate(method.getModifiers()) ? null : method;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    static boolean invokeMethod(java.lang.reflect.Method method, Object target) throws Throwable {
        try {
            return (Boolean) method.invoke(target);
        } catch (java.lang.reflect.InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
