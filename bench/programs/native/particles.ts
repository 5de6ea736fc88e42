// Moves records about a box, bouncing off its walls, and counts how often two are close.
import { print } from "ichigo/board";

interface Ball {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

const balls: Ball[] = Array.from({ length: 12 }, () => ({ x: 0, y: 0, dx: 0, dy: 0 }));
let bounces = 0;

function bounced(place: number, speed: number, end: number): number {
  if (place + speed >= 0 && place + speed < end) return speed;
  bounces++;
  return -speed;
}

/** @native */
function scatter(speed: number): void {
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    ball.x = i * 19;
    ball.y = i * 13;
    ball.dx = speed + i;
    ball.dy = speed - i;
  }
  bounces = 0;
}

/** @native */
function advance(steps: number): number {
  let meetings = 0;
  for (let step = 0; step < steps; step++) {
    for (let i = 0; i < balls.length; i++) {
      const ball = balls[i];
      ball.dx = bounced(ball.x, ball.dx, 250);
      ball.dy = bounced(ball.y, ball.dy, 190);
      ball.x += ball.dx;
      ball.y += ball.dy;
      for (let j = 0; j < i; j++) {
        if (Math.abs(balls[j].x - ball.x) + Math.abs(balls[j].y - ball.y) < 24) meetings++;
      }
    }
  }
  return meetings + bounces;
}

for (let speed = 2; speed <= 4; speed++) {
  scatter(speed);
  print(advance(speed * 20));
}
