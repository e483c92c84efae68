-- CreateTable
CREATE TABLE "BatchIndex" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "fingerprint" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "hashes" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Setting" (
    "scope" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("scope", "name")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "batchId" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "images" TEXT NOT NULL,
    "reviewerId" TEXT NOT NULL,
    "reviewerName" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "slot" INTEGER,
    "dealtAt" DATETIME NOT NULL,
    "undoneAt" DATETIME,
    "seq" REAL NOT NULL DEFAULT -1,
    "vote" TEXT,
    "votedAt" DATETIME
);

-- CreateTable
CREATE TABLE "Vote" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "taskId" TEXT NOT NULL,
    "vote" TEXT,
    "at" DATETIME NOT NULL,
    CONSTRAINT "Vote_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DirtyQuestion" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "batchId" TEXT NOT NULL,
    "question" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Showing" (
    "userId" TEXT NOT NULL,
    "batchId" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,

    PRIMARY KEY ("userId", "batchId", "taskId", "sha256")
);

-- CreateIndex
CREATE INDEX "Task_reviewerId_batchId_state_idx" ON "Task"("reviewerId", "batchId", "state");

-- CreateIndex
CREATE UNIQUE INDEX "Task_batchId_question_slot_key" ON "Task"("batchId", "question", "slot");

-- CreateIndex
CREATE INDEX "Vote_taskId_idx" ON "Vote"("taskId");

-- CreateIndex
CREATE INDEX "DirtyQuestion_batchId_idx" ON "DirtyQuestion"("batchId");
