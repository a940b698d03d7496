"""The rolls that Cribbage Dice's fresh drills come from. Below rank 2 there is little to plan."""

SET_UPS = [{"rank": 2}, {"rank": 3}, {"rank": 2, "target": 12}, {"rank": 3, "target": 14}]
