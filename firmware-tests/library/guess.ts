import { input, print, random } from "ichigo/board";

const secret = random(10) + 1;
while (input("GUESS:") !== secret) print("NO");
print("YES, ", secret);
