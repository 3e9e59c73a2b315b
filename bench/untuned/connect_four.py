"""Play connect four against itself, with alpha-beta search."""

WIDTH, HEIGHT = 7, 6
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Board:
    def __init__(self):
        self.columns = [[] for _ in range(WIDTH)]

    def at(self, x, y):
        if 0 <= x < WIDTH and 0 <= y < len(self.columns[x]):
            return self.columns[x][y]
        return None

    def longest_line(self, x, player):
        y, best = len(self.columns[x]) - 1, 0
        for dx, dy in DIRECTIONS:
            length = 1
            for sign in (1, -1):
                step = sign
                while self.at(x + dx * step, y + dy * step) == player:
                    length += 1
                    step += sign
            best = max(best, length)
        return best

    def moves(self):
        return [x for x in (3, 2, 4, 1, 5, 0, 6) if len(self.columns[x]) < HEIGHT]


def search(board, player, depth, alpha, beta):
    choice = None
    for x in board.moves():
        board.columns[x].append(player)
        line = board.longest_line(x, player)
        if line >= 4:
            score = 100 + depth
        elif depth == 0:
            score = line
        else:
            score = -search(board, -player, depth - 1, -beta, -alpha)[0]
        board.columns[x].pop()
        if score > alpha or choice is None:
            alpha, choice = max(alpha, score), x
        if alpha >= beta:
            break
    return alpha, choice


board, player, played = Board(), 1, []
for _ in range(18):
    _, move = search(board, player, 6, -1000, 1000)
    board.columns[move].append(player)
    played.append(move)
    player = -player
print(played)
