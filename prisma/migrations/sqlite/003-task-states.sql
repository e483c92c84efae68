UPDATE "Task" SET "pickedAt" = "votedAt";

-- An order for a cycle was void once a lead had ruled on one of its pairs, but still stood on the other two.
UPDATE "Task" SET "state" = 'answered' WHERE "state" = 'void' AND "question" LIKE 'cycle:%';
UPDATE "Task" SET "state" = 'withdrawn' WHERE "state" = 'void';
