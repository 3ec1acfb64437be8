/** As many bouncing balls as the page's `?n=` asks for. */
export function makeBalls() {
  const count = Number(new URLSearchParams(location.search).get('n') ?? 300);
  return Array.from({ length: count }, () => ({
    x: Math.random() * 800,
    y: Math.random() * 600,
    vx: 40 + Math.random() * 160,
    vy: 40 + Math.random() * 160,
  }));
}

export function move(balls, dt) {
  for (const ball of balls) {
    ball.x += ball.vx * dt;
    ball.y += ball.vy * dt;
    if (ball.x < 0 || ball.x > 800) ball.vx = -ball.vx;
    if (ball.y < 0 || ball.y > 600) ball.vy = -ball.vy;
  }
}

/** Runs the balls on a canvas until the returned function is called. */
export function runOn(canvas, balls) {
  const context = canvas.getContext('2d');
  let previousMs = null;
  let request = requestAnimationFrame(function frame(nowMs) {
    move(balls, Math.min(nowMs - (previousMs ?? nowMs), 100) / 1000);
    previousMs = nowMs;
    context.clearRect(0, 0, 800, 600);
    context.fillStyle = '#38bdf8';
    for (const { x, y } of balls) context.fillRect(x, y, 16, 16);
    request = requestAnimationFrame(frame);
  });
  return () => cancelAnimationFrame(request);
}
