// Breadth-first search from both ends, a layer at a time.
import java.util.*;

public class Bidirectional {
    static final String GOAL = "12345678x";

    static boolean solvable(String board) {
        String tiles = board.replace("x", "");
        int inversions = 0;
        for (int i = 0; i < 8; i++)
            for (int j = i + 1; j < 8; j++) if (tiles.charAt(i) > tiles.charAt(j)) inversions++;
        return inversions % 2 == 0;
    }

    static String solve(String start) {
        if (start.equals(GOAL)) return "";
        List<Map<String, String>> paths = List.of(new HashMap<>(Map.of(start, "")), new HashMap<>(Map.of(GOAL, "")));
        List<List<String>> layers = new ArrayList<>(List.of(List.of(start), List.of(GOAL)));
        for (int side = 0; ; side = 1 - side) {
            List<String> layer = new ArrayList<>();
            for (String board : layers.get(side)) {
                int blank = board.indexOf('x');
                int[] targets = {blank - 3, blank + 3, blank % 3 > 0 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1};
                for (int move = 0; move < 4; move++) {
                    if (targets[move] < 0 || targets[move] > 8) continue;
                    char[] cells = board.toCharArray();
                    cells[blank] = cells[targets[move]];
                    cells[targets[move]] = 'x';
                    String next = new String(cells), path = paths.get(side).get(board);
                    path = side == 0 ? path.concat("udlr".substring(move, move + 1)) : "durl".substring(move, move + 1).concat(path);
                    if (paths.get(side).putIfAbsent(next, path) != null) continue;
                    if (paths.get(1 - side).containsKey(next)) return paths.get(0).get(next).concat(paths.get(1).get(next));
                    layer.add(next);
                }
            }
            layers.set(side, layer);
        }
    }

    public static void main(String[] args) {
        String board = new Scanner(System.in).nextLine().replace(" ", "");
        System.out.println(solvable(board) ? solve(board) : "unsolvable");
    }
}
