-- AlterTable
ALTER TABLE "BatchIndex" ADD COLUMN     "judgeTallies" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "blind" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "pickedAt" TIMESTAMP(3),
ADD COLUMN     "revealed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "nameKey" TEXT;

-- CreateTable
CREATE TABLE "BatchPlace" (
    "id" TEXT NOT NULL,
    "workDir" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "writtenId" TEXT,
    "inode" TEXT NOT NULL,
    "images" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "turn" INTEGER NOT NULL,

    CONSTRAINT "BatchPlace_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "BatchPlace_turn_idx" ON "BatchPlace"("turn");

-- CreateIndex
CREATE UNIQUE INDEX "User_nameKey_key" ON "User"("nameKey");
