## Names

task-manhattan = 曼哈顿距离
task-misplaced = 错位数码的个数
task-search-bfs = 广度优先搜索
task-search-astar = 以{ $heuristic }为启发函数的 A*
task-property-exact = 等于{ $heuristic }
task-property-admissible = 可采纳
task-property-consistent = 满足一致性
task-property-dominates = { $property }且不小于{ $heuristic }
task-group-name = 启发函数
task-case-name = { $shape } 棋盘

## Heuristics

task-malformed-value = 输出不符合 `{ $template }`，其中的值须为有限的数
task-wrong-value = h = { $value }，但{ $heuristic }是 { $expected }
task-negative-value = h = { $value }，但启发函数的值不能为负
task-inadmissible = 不可采纳：h = { $value } 高估了距离
task-not-dominant = h = { $value } 小于{ $heuristic } { $expected }
task-inconsistent = 不满足一致性：h = { $value }，但经过代价为 { $cost } 的一步到达 { $neighbor } 后，h = { $neighbor_value }
task-with-distance = { $message }；真实距离是 { $distance }
task-example-value = 例如曼哈顿距离 { $value }
task-hint-counts-blank = 把空格也当作数码计入，就会得到这个值。请跳过空格。
task-all-boards = 全部 { $count } 个有解棋盘
task-sampled-boards = 抽样的 { $count } 个棋盘（距离至多 { $distance }）
task-summary = 在{ $boards }上，h { $property }。其平均值为 { $mean }，曼哈顿距离平均为 { $manhattan }，真实距离平均为 { $distance }。

## Successors

task-malformed-successors = 输出不是规定格式的棋盘列表
task-not-a-successor = { $board } 不能由此棋盘一步到达
task-duplicate-successor = 后继 { $board } 出现了两次
task-missing-successor = 缺少后继 { $board }
task-unsorted-successors = 后继没有按升序排列
task-wrong-successor-move = 后继 { $board } 的移动写错了，应为 { $word }
task-wrong-successor-value = 后继 { $board } 的 h = { $value }，但它的曼哈顿距离是 { $expected }

## Expanded nodes

task-implausible-expansions = 答案正确，但{ $search } 在此棋盘上会扩展 { $min } 到 { $max } 个结点，而不是 { $count } 个
task-hint-other-search = 这个数目符合{ $searches }。
task-hint-expansion = 请在结点出队时计数，而不是在生成时计数。不要扩展撤销上一步的移动。

## Statements

task-statement-heuristic = 输出你的启发函数在该棋盘上的值 h。它可以是小数，且必须{ $property }。空格不算作数码。
task-statement-successors = 输出由给定棋盘移动一步可到达的每个棋盘，各一次，顺序不限。
task-statement-sorted-successors = 输出由给定棋盘移动一步可到达的每个棋盘，各一次，按升序排列。棋盘按行逐格比较，空格视为 0。
task-statement-successor-entry = 每个棋盘按如下格式输出。其中 `{ "{path}" }` 是到达它的那一步，`{ "{value}" }` 是它到目标的曼哈顿距离：
task-statement-search = 扩展结点数必须符合{ $search }。请在结点出队时计数；要么使用 closed 表，要么跳过撤销上一步的移动。
