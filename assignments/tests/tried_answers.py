"""Answers that a student might give, and the points that each must get.

An answer is the body of the question's function, or else a cell that is run after the solution.
The first wrong answer to each function is the most natural one.
"""

# fmt: off
FIRST = {
    "q1": [
        (3, "from lsq_helpers import least_squares\n"
            "if X.shape[1] == 0: return len(y) * np.var(y)\n"
            "return np.sum((y - least_squares(X, y).predict(X)) ** 2)"),
        (3, "A = design_matrix(X); return sum((y - A @ np.linalg.lstsq(A, y)[0]) ** 2)"),
        (2, "A = design_matrix(X); return sum((y - A @ np.linalg.inv(A.T @ A) @ A.T @ y) ** 2)"),
        (2, "from lsq_helpers import least_squares; return least_squares(X, y).rss"),
        (0, "return sum((y - X @ np.linalg.pinv(X) @ y) ** 2)"),
        (0, "return np.mean(new_part(X, y) ** 2)"),
    ],
    "q2": [
        (4, "return [np.allclose(new_part(np.delete(X, j, 1), z), 0) for j, z in enumerate(X.T)]"),
        (2, "rank = np.linalg.matrix_rank\n"
            "return [rank(np.delete(X, j, 1)) == rank(X) for j in range(X.shape[1])]"),
        (0, "return [np.allclose(new_part(X[:, :j], z), 0) for j, z in enumerate(X.T)]"),
        (0, "return [np.linalg.matrix_rank(design_matrix(X)) <= X.shape[1]] * X.shape[1]"),
    ],
    "q3": [
        (3, "A = design_matrix(X); return z - A @ np.linalg.lstsq(A, z)[0]"),
        (2, "A = design_matrix(X); return z - A @ np.linalg.inv(A.T @ A) @ A.T @ z"),
        (0, "return z - sum(a * (a @ z) / (a @ a) for a in design_matrix(X).T)"),
        (0, "return z - X @ np.linalg.pinv(X) @ z"),
    ],
    "q5": [
        (5, "return [smallest_rss(X, y) - smallest_rss(np.c_[X, z], y) for z in Z.T]"),
        (3, "U = [new_part(X, z) for z in Z.T]\n"
            "return [(u @ new_part(X, y)) ** 2 / (u @ u) for u in U]"),
        (4, "U, r = [new_part(X, z) for z in Z.T], new_part(X, y)\n"
            "return [(u @ r) ** 2 / (u @ u) if u @ u > 1e-12 else 0 for u in U]"),
        (0, "return [(z @ new_part(X, y)) ** 2 / (z @ z) for z in Z.T]"),
        (0, "return [smallest_rss(np.c_[X, z], y) for z in Z.T]"),
    ],
    "q6": [
        (5, "got = []\n"
            "for _ in range(count):\n"
            "    left = [j for j in range(X.shape[1]) if j not in got][::-1]\n"
            "    got += [min(left, key=lambda j: smallest_rss(X[:, got + [j]], y))]\n"
            "return tuple(got)"),
        (1, "return np.argsort(gains(X[:, []], X, y))[::-1][:count]"),
        (4, "got = []\n"
            "for _ in range(count): got += [np.argmax(gains(X[:, got], X, y))]\n"
            "return got"),
        (0, "return list(range(count))"),
    ],
    "q7": [
        (6, "pair = tuple(pair[::-1]); three = np.array(three)"),
        (4, "pair = three[:2]; mistakes_pair = count_mistakes(pair)"),
        (4, "mistakes_three /= 2000; mistakes_pair /= 2000"),
        (3, "three = [three[0]] * 3"),
    ],
    "q9": [
        (4, "X_trap = (X_trap[:, [0, 2, 1]] * 3 + 1).round(4).tolist()"),
        (2, "X_trap[:, 0] = y_small"),
        (0, "X_trap = np.column_stack([y_small] * 3)"),
    ],
}
SECOND = {
    "q1": [
        (4, "m = np.average(means, 0, counts)\n"
            "M = np.average(covariances + means[:, None] * means[:, :, None], 0, counts)\n"
            "return M - np.outer(m, m)"),
        (2, "return covariances.mean(axis=0) + np.cov(means.T, bias=True)"),
        (0, "return np.average(covariances, 0, counts)"),
    ],
    "q2": [
        (4, "shares = counts / sum(counts); m = shares @ means\n"
            "W = [share * np.linalg.inv(S) @ (mean - m) for share, mean in zip(shares, means)]\n"
            "return np.array([[share - w @ m, *w] for share, w in zip(shares, W)]).T"),
        (2, "shares = counts / sum(counts)\n"
            "return np.vstack([shares, np.linalg.solve(S, (means - shares @ means).T * shares)])"),
        (0, "W = np.linalg.solve(S, (means - means.mean(axis=0)).T) / len(counts)\n"
            "return np.vstack([1 / len(counts) - means.mean(axis=0) @ W, W])"),
    ],
    "q3": [
        (3, "a = np.linalg.solve((corners[1:] - corners[0]).T, point - corners[0])\n"
            "return [1 - sum(a), *a]"),
        (2, "return abs(np.linalg.solve(design_matrix(corners).T, [1, *point]))"),
        (0, "return np.linalg.pinv(corners.T) @ point"),
    ],
    "q4": [
        (3, "c = np.linalg.svd(design_matrix(means))[0][:, -1] > 0\n"
            "return np.argmax(c) if sum(c) == 1 else np.argmin(c) if sum(~c) == 1 else -1"),
        (2, "K = range(len(means))\n"
            "return np.argmax([min(mixture(np.delete(means, k, 0), means[k])) for k in K])"),
        (0, "return np.argmin(np.sum((means - means.mean(axis=0)) ** 2, axis=1))"),
        (0, "return -1"),
    ],
    "q6": [
        (3, "a = np.linalg.svd(design_matrix(means))[0][:, -1]\n"
            "return -a[k] / sum(np.delete(a / counts, k))"),
        (0, "return mixture(np.delete(means, k, 0), means[k]) @ np.delete(counts, k)"),
        (0, "return 1 / np.mean(1 / np.delete(counts, k))"),
    ],
    "q7": [
        (4, "B = np.delete(beta, k, 1)\n"
            "return np.linalg.solve(np.c_[B[1:].T, -np.ones(len(B))], -B[0])[:-1]"),
        (0, "B = np.delete(beta, k, 1); return np.linalg.lstsq(B[1:].T, -B[0])[0]"),
    ],
    "q8": [
        (4, "return [[np.log(n) - np.log(np.linalg.det(6.283 * C)) / 2 + x[0]\n"
            "         - (x - m) @ np.linalg.inv(C) @ (x - m) / 2\n"
            "         for n, m, C in zip(counts, means, covariances)] for x in X]"),
        (2, "return [[np.log(n) - (x - m) @ np.linalg.inv(C) @ (x - m) / 2\n"
            "         for n, m, C in zip(counts, means, covariances)] for x in X]"),
        (3, "return np.log([[n * np.exp(-(x - m) @ np.linalg.inv(C) @ (x - m) / 2)\n"
            "                / np.sqrt(np.linalg.det(C))\n"
            "                for n, m, C in zip(counts, means, covariances)] for x in X])"),
        (1, "return [[-np.log(np.linalg.det(C)) / 2 - (x - m) @ np.linalg.inv(C) @ (x - m) / 2\n"
            "         for m, C in zip(means, covariances)] for x in X]"),
    ],
    "q9": [
        (5, "limit = int(limit)"),
        (3, "mistakes_lda = mistakes_qda"),
        (3, "plain = np.array([covariances.mean(axis=0)] * 4)\n"
            "mistakes_lda = count_mistakes(qda_scores(counts, means, plain, X_test))"),
        (3, "mistakes_lda = count_mistakes(by_lda - np.log(counts))"),
        (4, "limit = counts[inner]"),
    ],
}
THIRD = {
    "q1": [
        (4, "Z, X = Z - X[0], X - X[0]\n"
            "return np.exp(-gamma * ((Z**2).sum(1)[:, None] + (X**2).sum(1) - 2 * Z @ X.T))"),
        (1, "return np.exp(-gamma * ((Z**2).sum(1)[:, None] + (X**2).sum(1) - 2 * Z @ X.T))"),
        (1, "Z, X = Z - X.mean(), X - X.mean()\n"
            "return np.exp(-gamma * ((Z**2).sum(1)[:, None] + (X**2).sum(1) - 2 * Z @ X.T))"),
        (0, "return np.exp(-gamma * (((Z - Z.mean(0))[:, None] - (X - X.mean(0))) ** 2).sum(2))"),
    ],
    "q2": [
        (5, "B = np.linalg.inv(G + alpha * np.eye(len(y)))\n"
            "return y - np.linalg.solve(B * (pump[:, None] == pump), B @ y)"),
        (3, "B = np.linalg.inv(G + alpha * np.eye(len(y)))\n"
            "blocks = [pump == number for number in range(max(pump) + 1)]\n"
            "return y - np.concatenate([np.linalg.solve(B[o][:, o], B[o] @ y) for o in blocks])"),
        (0, "B = np.linalg.inv(G + alpha * np.eye(len(y))); return y - B @ y / np.diag(B)"),
    ],
    "q4": [
        (5, "return np.linalg.solve(B * (pump[:, None] == pump), a)"),
        (3, "blocks = [pump == number for number in np.unique(pump)]\n"
            "return np.concatenate([np.linalg.solve(B[o][:, o], a[o]) for o in blocks])"),
        (0, "return a / np.diag(B)"),
        (0, "return (np.linalg.inv(B) * (pump[:, None] == pump)) @ a"),
    ],
    "q5": [
        (6, "losses_by_row = np.round(by_row, 3); losses_by_pump = np.round(by_pump, 3)"),
        (4, "losses_by_pump, mistakes_by_pump = losses_by_row, mistakes_by_row"),
        (2, "losses_by_row, losses_by_pump = np.sqrt(by_row), np.sqrt(by_pump)"),
        (4, "losses_by_pump = len(y) * np.array(by_pump)"),
        (5, "mistakes_by_row /= 2000"),
    ],
    "q7": [
        (5, "root = np.sqrt(v)\n"
            "weighted = np.outer(root, root) * G\n"
            "return root * np.linalg.solve(weighted + alpha * np.eye(len(y)), root * y)"),
        (4, "return np.linalg.inv(G + alpha * np.diag(1 / v)) @ y if min(v) else y"),
        (0, "return np.linalg.solve(G * v + alpha * np.eye(len(y)), v * y)"),
        (0, "return np.linalg.solve(G + alpha * np.eye(len(y)), v * y)"),
        (0, "return np.linalg.solve((G * v).T + alpha * np.eye(len(y)), y)"),
        (0, "r = v**0.5\n"
            "return np.linalg.solve(np.outer(r, r) * G + alpha * np.eye(len(y)), r * y)"),
    ],
    "q8": [
        (5, "cut = (alarm - miss) / (alarm + miss)\n"
            "return min(2 * visit / miss - 1, cut), max(1 - 2 * visit / alarm, cut)"),
        (3, "return 2 * visit / miss - 1, 1 - 2 * visit / alarm"),
        (2, "return [(alarm - miss) / (alarm + miss)] * 2"),
        (0, "return visit / miss, 1 - visit / alarm"),
    ],
}
# fmt: on
ANSWERS = {"1": FIRST, "2": SECOND, "3": THIRD}
